"""The lore as it was at one moment, ready to search: a ChromaDB collection, and the chunks that it points to.

A process sees nothing that another writes to an open ChromaDB folder, and can be broken by it. So a folder is
never changed once it is current: a change is made in a copy, and old ones go when their last reader has.
"""

import json
import platform
import shutil
import sqlite3
import threading
import uuid
import weakref
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from filelock import FileLock

from skywave._lore.extract.chunks import Chunk
from skywave._lore.index.chroma import Collection, DamagedCollectionError, FolderCollection, ServerCollection
from skywave._lore.index.embedding import DIMENSIONS
from skywave._lore.page import PageSummary, digest
from skywave._support.files import write_atomically
from skywave._support.locks import is_held

# A chunk's year, and whether it is secret.
Label = tuple[int | None, bool]
CONTENTS = "contents.sqlite"
SCHEMA = """
CREATE TABLE IF NOT EXISTS chunks (
    id TEXT PRIMARY KEY, title TEXT, page TEXT, position INTEGER, kind TEXT, year INTEGER, secret INTEGER,
    chunk TEXT);
CREATE INDEX IF NOT EXISTS in_reading_order ON chunks (title, page, position);
CREATE INDEX IF NOT EXISTS openings ON chunks (title, page, kind, id) WHERE position = 0;
CREATE INDEX IF NOT EXISTS by_year ON chunks (year, secret);
CREATE TABLE IF NOT EXISTS pages (key TEXT PRIMARY KEY, source TEXT, title TEXT, name TEXT, facts TEXT)
"""


class Snapshots:
    """The folder of them. A file, `current`, names one and vouches for its bytes."""

    def __init__(self, index_folder: Path, server: str | None) -> None:
        self.server = server
        self.folder = index_folder / "chroma"
        self._readers = index_folder / "readers"
        self._current = self.folder / "current"

    def lock(self) -> FileLock:
        """Held briefly: to choose, open, copy or delete a snapshot."""
        return FileLock(self.folder.with_suffix(".lock"))

    def current(self) -> "Snapshot | None":
        """None unless this ChromaDB wrote it, here, and it is whole. A stranger's is never opened."""
        with self.lock():
            try:
                name, revision, seal = json.loads(self._current.read_bytes())
                if name not in self._names() or seal != self._seal(name, revision):
                    return None
            except (OSError, ValueError, TypeError):
                return None
            return _open(self.folder.parent, self.server, name, revision)

    def make_current(self, name: str, revision: str) -> None:
        write_atomically(self._current, json.dumps([name, revision, self._seal(name, revision)]).encode())

    def discard(self, name: str) -> None:
        with self.lock(), suppress(FileNotFoundError):
            if name.encode() in self._current.read_bytes():
                self._current.unlink()

    def collection(self, folder: Path) -> Collection:
        """On a server, all of a station's snapshots share one, and each passes over the others' chunks."""
        if self.server:
            return ServerCollection(self.server, f"skywave-{digest(platform.node(), self.folder)}")
        return FolderCollection(folder)

    def reader_lock(self, name: str) -> Path:
        self._readers.mkdir(exist_ok=True)
        return self._readers / f"{name}.{uuid.uuid4().hex}"

    def prune(self) -> list[Path]:
        """Delete all that is neither current nor being read, and return the rest. Hold the index's lock."""
        with self.lock():
            kept = {self._current.name}
            with suppress(OSError, ValueError, LookupError, TypeError):
                kept.add(json.loads(self._current.read_bytes())[0])
            for path in list(self._readers.glob("*")):
                if not path.is_symlink() and path.is_file() and is_held(path):
                    kept.add(path.stem)
                else:
                    _delete(path)
            for name in self._names() - kept:
                _delete(self.folder / name)
            return [self.folder / name for name in self._names() if name != self._current.name]

    def _names(self) -> set[str]:
        return {path.name for path in self.folder.glob("*")}

    def _seal(self, name: str, revision: str) -> str:
        folder = self.folder / name
        # Even a reader changes ChromaDB's own database, so damage there shows only when it is used.
        files = (path for path in sorted(folder.rglob("*")) if not path.name.startswith("chroma.sqlite3"))
        sums = [
            (path.name, _checksum(path, path.stat().st_ctime_ns, path.stat().st_mtime_ns))
            for path in files
            if path.is_file()
        ]
        return digest(version("chromadb"), folder, folder.stat().st_ino, self.server, revision, SCHEMA, sums)


@lru_cache(64)
def _checksum(path: Path, *_as_last_seen: object) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _delete(path: Path) -> None:
    with suppress(OSError):  # Windows keeps what is still open. It goes the next time.
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()


@lru_cache(1)
def _open(index_folder: Path, server: str | None, name: str, revision: str) -> "Snapshot":
    """The last stays open, since the Studio asks for it again at each search."""
    return Snapshot(Snapshots(index_folder, server), name, revision)


class Snapshot:
    """It is kept on disk for as long as this object lives. Threads may share it."""

    def __init__(self, snapshots: Snapshots, name: str, revision: str) -> None:
        self.snapshots = snapshots
        self.folder = snapshots.folder / name
        self.revision = revision
        self._collection: Collection | None = None
        self._opening = threading.Lock()
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)
        self._open.enter_context(FileLock(snapshots.reader_lock(name), thread_local=False))
        address = f"{(self.folder / CONTENTS).absolute().as_uri()}?immutable=1"
        self._db = sqlite3.connect(address, uri=True, check_same_thread=False, cached_statements=0)
        self._open.callback(self._db.close)

    def discard(self) -> None:
        self.snapshots.discard(self.folder.name)

    def collection(self) -> Collection:
        """Opened only for a search, since importing ChromaDB takes a second."""
        with self._opening:
            if self._collection is None:
                with ExitStack() as locked:
                    if not self.snapshots.server:
                        locked.enter_context(self.snapshots.lock())
                    collection = self.snapshots.collection(self.folder)
                    self._open.callback(collection.close)
                    if collection.count() < self.size:
                        raise DamagedCollectionError("chunks are missing from its collection")
                    # The first query loads the graph, and tidies ChromaDB's log.
                    collection.nearest([np.ones(DIMENSIONS, np.int8)], 1)
                self._collection = collection
            return self._collection

    @cached_property
    def pages(self) -> list[PageSummary]:
        rows = self._db.execute("SELECT key, source, title, name, facts FROM pages ORDER BY key")
        return [PageSummary.from_row(*row) for row in rows]

    @cached_property
    def counts(self) -> list[tuple[int | None, bool, int]]:
        """How many chunks there are of each year and secrecy."""
        return self._db.execute("SELECT year, secret, count(*) FROM chunks GROUP BY year, secret").fetchall()

    @cached_property
    def size(self) -> int:
        return sum(count for _, _, count in self.counts)

    def ids_with(self, labels: Iterable[Label]) -> list[str]:
        query = "SELECT id FROM chunks WHERE year IS ? AND secret = ?"
        return [each for label in labels for (each,) in self._db.execute(query, label)]

    def label(self, chunk_id: str) -> Label | None:
        """None for a chunk of another snapshot."""
        found: Label | None = self._db.execute(
            "SELECT year, secret FROM chunks WHERE id = ?", [chunk_id]
        ).fetchone()
        return found

    def chunk(self, chunk_id: str) -> Chunk:
        (chunk,) = self._chunks("WHERE id = ?", [chunk_id])
        return chunk

    def chunks(self) -> Iterator[Chunk]:
        return self._chunks("ORDER BY title, page, position")

    def chunks_titled(self, title: str) -> Iterator[Chunk]:
        return self._chunks("WHERE title = ? ORDER BY page, position", [title.casefold()])

    def openings(self) -> list[tuple[str, str, str, str]]:
        """The title in lower case, the kind, the id and the page of each chunk that introduces a subject."""
        query = "SELECT title, kind, id, page FROM chunks WHERE position = 0 ORDER BY title, page"
        return self._db.execute(query).fetchall()

    def _chunks(self, clauses: str, values: Iterable[str] = ()) -> Iterator[Chunk]:
        texts = [each.encode(errors="replace").decode() for each in values]
        rows = self._db.execute(f"SELECT chunk FROM chunks {clauses}", texts)
        return (Chunk.model_validate_json(text) for (text,) in rows)
