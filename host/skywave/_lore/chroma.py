"""The ChromaDB collection of chunks."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from skywave._lore.chunks import Chunk
from skywave._lore.database import digest
from skywave._lore.embedding import SCALE, Vector
from skywave._support.files import write_atomically

Where = dict[str, Any]
# A record that lacks a filtered key never matches, so these stand for "none".
UNDATED = 0
EVERYWHERE = ""
_BATCH = 2000
_ID_BATCH = 30_000


@cache
def _import_chromadb() -> Any:
    """Even its import takes settings from a .env in the working folder, which may be a stranger's station."""
    from unittest.mock import patch

    with patch("pydantic_settings.DotEnvSettingsSource._read_env_files", return_value={}):
        chromadb: Any = import_module("chromadb")
    chromadb.Settings.model_config["env_file"] = None
    return chromadb


class Chroma:
    """For one process at a time: hold the index's lock.

    A folder is opened only if this version of ChromaDB closed it cleanly, here, in step with the catalogue.
    Any other (killed in mid-write, or a stranger's) is emptied, and `is_new` asks for it to be refilled.
    """

    def __init__(self, folder: Path, revision: str) -> None:
        chromadb = _import_chromadb()
        self._folder = folder
        self._seal = folder / "closed"
        self.is_new = not self._seal.is_file() or self._seal.read_bytes() != self._seal_text(revision)
        if self.is_new and folder.exists():
            shutil.rmtree(folder)
        self._client = chromadb.PersistentClient(folder, chromadb.Settings(anonymized_telemetry=False))
        # On Windows, HNSW files are reported not to be saved under a path such as C:/Users/José.
        # Never saved, they are rebuilt from Chroma's own log at each opening: slower, but whole.
        can_save = os.name != "nt" or str(folder).isascii()
        hnsw = {"space": "ip", "sync_threshold": 1000 if can_save else 10**9}
        self._collection = self._client.get_or_create_collection(
            "lore", embedding_function=None, configuration={"hnsw": hnsw}
        )

    def _seal_text(self, revision: str) -> bytes:
        return digest(version("chromadb"), self._folder, self._folder.stat().st_ino, revision).encode()

    def add(self, chunks: Sequence[Chunk], vectors: Sequence[Vector]) -> None:
        for start in range(0, len(chunks), _BATCH):
            batch = chunks[start : start + _BATCH]
            self._seal.unlink(missing_ok=True)
            self._collection.upsert(
                ids=[chunk.id for chunk in batch],
                embeddings=np.array(vectors[start : start + _BATCH], np.float32) / SCALE,
                metadatas=[_metadata(chunk) for chunk in batch],
            )

    def delete(self, ids: Sequence[str]) -> None:
        for start in range(0, len(ids), _BATCH):
            self._seal.unlink(missing_ok=True)
            self._collection.delete(ids=list(ids[start : start + _BATCH]))

    def ids(self, *conditions: Where) -> set[str]:
        """The chunks whose metadata meets all the conditions."""
        where = {"$and": list(conditions)} if len(conditions) > 1 else next(iter(conditions), None)
        found: set[str] = set()
        while True:
            batch = self._collection.get(where=where, include=[], limit=_ID_BATCH, offset=len(found))["ids"]
            found.update(batch)
            if len(batch) < _ID_BATCH:
                return found

    def fetch(self, ids: Sequence[str]) -> Iterator[tuple[str, Chunk, Vector]]:
        for start in range(0, len(ids), _BATCH):
            got = self._collection.get(list(ids[start : start + _BATCH]), include=["metadatas", "embeddings"])
            vectors = np.rint(got["embeddings"] * SCALE).astype(np.int8)
            for chunk_id, metadata, vector in zip(got["ids"], got["metadatas"], vectors, strict=True):
                yield chunk_id, Chunk.model_validate_json(metadata["chunk"]), vector

    def close(self, revision: str | None) -> None:
        """`revision` is the catalogue's, or None if the two may differ."""
        self._client.close()
        if revision is not None:
            write_atomically(self._seal, self._seal_text(revision))


def region_key(region: str) -> str:
    """One key for "the North Shore", "North Shore" and "north-shore"."""
    return " ".join(re.split(r"[\s_-]+", region.casefold())).removeprefix("the ")


def _metadata(chunk: Chunk) -> dict[str, str | int | bool]:
    # The text is not a Chroma document, which would be indexed again by trigram for nothing.
    return {
        "year": chunk.year or UNDATED,
        "region": region_key(chunk.region or EVERYWHERE),
        "secret": chunk.secret,
        "chunk": chunk.model_dump_json(exclude_defaults=True),
    }
