"""The ChromaDB collection of chunks, in a folder or on a server."""

import os
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import numpy as np

from skywave._language.sentences import one_line
from skywave._lore.extract.chunks import Chunk
from skywave._lore.index.database import disk_error
from skywave._lore.index.embedding import SCALE, Vector
from skywave._support.endpoints import TRUST_VARIABLE, is_trusted
from skywave.errors import SkywaveError

KEY_VARIABLE = "CHROMA_API_KEY"
SERVER_TIMEOUT_SECONDS = 120
BATCH = 2000
_ID_BATCH = 30_000
# A record that lacks a filtered key never matches, so this stands for "none".
_UNDATED = 0
# Up to this many chunks, there is time for a search so wide that the shape of the graph does not matter.
_MOST_SEARCHED_WIDELY = 10_000
_WIDE_SEARCH, _NARROW_SEARCH = 1000, 20
_HNSW = {"space": "ip", "ef_search": _WIDE_SEARCH}
_importing = threading.Lock()

Where = dict[str, Any]
# Each hit's id, and its product with the query.
Hits = list[tuple[str, int]]


class DamagedCollectionError(SkywaveError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"ChromaDB failed: {cause}.", "Run the command again to rebuild its collection.")


def _stored(year: int | None) -> int:
    """The years up to 0 move down by one, which leaves 0 to what has no date."""
    return _UNDATED if year is None else year - (year <= 0)


def where(year: int | None, secrets: bool) -> Where | None:
    conditions: list[Where] = []
    if year is not None:
        by_then: Where = {"year": {"$lte": _stored(year)}}
        conditions.append(by_then if year > 0 else {"$or": [by_then, {"year": _UNDATED}]})
    conditions += [] if secrets else [{"secret": {"$ne": True}}]
    return {"$and": conditions} if len(conditions) > 1 else next(iter(conditions), None)


def import_chromadb() -> Any:
    """Its import reads a .env in the working folder, which may be a stranger's station.

    So its settings are imported, and told not to, before the rest of the package runs.
    """
    with _importing:
        if "chromadb" not in sys.modules:
            spec = find_spec("chromadb")
            assert spec and spec.loader
            package = sys.modules["chromadb"] = module_from_spec(spec)
            try:
                import_module("chromadb.config").Settings.model_config["env_file"] = None
                spec.loader.exec_module(package)
            except BaseException:
                del sys.modules["chromadb"]
                raise
        return sys.modules["chromadb"]


def _settings(**values: object) -> Any:
    """Defaults, and these. Nothing comes from the environment, where another server's key may be."""
    return import_chromadb().Settings.model_construct(anonymized_telemetry=False, **values)


class Collection:
    """It holds vectors, years and secrecy. The text stays with the station, so a server can add no lore."""

    _collection: Any
    close: Callable[[], None]

    def _explain(self, error: BaseException) -> BaseException:
        raise NotImplementedError

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (KeyboardInterrupt, SystemExit, MemoryError):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            raise self._explain(error) from error

    def nearest(
        self, vectors: Sequence[Vector], count: int, where: Where | None = None, ids: list[str] | None = None
    ) -> list[Hits]:
        with self._errors():
            found = self._collection.query(
                _floats(vectors), n_results=count, where=where, ids=ids, include=["distances"]
            )
            return [
                [
                    (each, round((1 - distance) * SCALE**2))
                    for each, distance in zip(hits, distances, strict=True)
                ]
                for hits, distances in zip(found["ids"], found["distances"], strict=True)
            ]

    def tune_for(self, size: int) -> None:
        width = _WIDE_SEARCH if size <= _MOST_SEARCHED_WIDELY else _NARROW_SEARCH
        # It calls having no embedding function a "legacy" setting.
        with self._errors(), warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            self._collection.modify(configuration={"hnsw": {"ef_search": width}})

    def count(self) -> int:
        with self._errors():
            return int(self._collection.count())

    def ids(self) -> set[str]:
        with self._errors():
            starts = range(0, self._collection.count(), _ID_BATCH)
            pages = (self._collection.get(include=[], limit=_ID_BATCH, offset=start) for start in starts)
            return {each for page in pages for each in page["ids"]}

    def add(self, chunks: Sequence[tuple[Chunk, Vector]]) -> None:
        for start in range(0, len(chunks), BATCH):
            batch, vectors = zip(*chunks[start : start + BATCH], strict=True)
            with self._errors():
                self._collection.upsert(
                    ids=[chunk.id for chunk in batch],
                    embeddings=_floats(vectors),
                    metadatas=[{"year": _stored(chunk.year), "secret": chunk.secret} for chunk in batch],
                )

    def delete(self, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), BATCH):
            with self._errors():
                self._collection.delete(ids=list(ids[start : start + BATCH]))


def _floats(vectors: Sequence[Vector]) -> Any:
    return np.array(vectors, np.float32) / SCALE


class FolderCollection(Collection):
    """Any number of processes can read a folder, but only while none writes to it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # The graph is saved after each batch, so that every reader searches the same one. But on Windows it
        # is reported not to be saved under a path such as C:/Users/José: there each reader builds it again.
        can_save = os.name != "nt" or str(folder).isascii()
        hnsw = {**_HNSW, "sync_threshold": 2 if can_save else 10**9}
        chromadb = import_chromadb()
        with self._errors():
            client = chromadb.PersistentClient(folder, _settings())
            self.close = client.close
            try:
                self._collection = client.get_or_create_collection(
                    "lore", embedding_function=None, configuration={"hnsw": hnsw}
                )
            except BaseException:
                client.close()
                raise

    def _explain(self, error: BaseException) -> BaseException:
        return disk_error(error, self._folder) or DamagedCollectionError(error)


class ServerCollection(Collection):
    def __init__(self, address: str, name: str) -> None:
        self._address, chromadb = address, import_chromadb()
        key = os.environ.get(KEY_VARIABLE, "").strip() if is_trusted(address) else ""
        settings = _settings(
            chroma_api_impl="chromadb.api.fastapi.FastAPI",
            chroma_server_host=address,
            chroma_server_http_port=80,  # Required, and ignored beside a whole URL.
            chroma_server_headers={"X-Chroma-Token": key, "Authorization": f"Bearer {key}"} if key else None,
        )
        # HttpClient would wait for ever on a silent server, and would run any embedding function that
        # the server's description of the collection names, with the owner's keys.
        api = import_module("chromadb.api.fastapi").FastAPI(import_module("chromadb.config").System(settings))
        api._session.timeout = SERVER_TIMEOUT_SECONDS  # ChromaDB has no setting for this.
        self.close = api._session.close
        with self._errors():
            model = api.get_or_create_collection(name, configuration={"hnsw": _HNSW})
            own = chromadb.Schema().create_index(chromadb.VectorIndexConfig(hnsw=chromadb.HnswIndexConfig()))
            model.configuration_json, model.serialized_schema = {}, own.serialize_to_json()
            self._collection = chromadb.Collection(api, model, embedding_function=None)

    def _explain(self, error: BaseException) -> BaseException:
        if type(error).__name__ == "NotFoundError" and hasattr(self, "_collection"):
            return DamagedCollectionError(f"{self._address} has lost this station's collection")
        fix = "Check that it is running there, or take server out of [lore] in station.toml."
        if not is_trusted(self._address):
            fix += f" It was sent no key. If you trust it with {KEY_VARIABLE}, list it in {TRUST_VARIABLE}."
        elif not os.environ.get(KEY_VARIABLE):
            fix += f" If it needs a key, set {KEY_VARIABLE}."
        cause = one_line(str(error))[:200].rstrip(".") or type(error).__name__
        return SkywaveError(f"The Chroma server at {self._address} cannot be used: {cause}.", fix)
