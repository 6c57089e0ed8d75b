"""Embeddings kept by text, so that none is computed twice."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from skywave._lore.extract.chunks import ChunkedPage
from skywave._lore.index.database import LORE_FORMAT, connect, files_of, is_damage
from skywave._lore.index.embedding import DIMENSIONS, MODEL_FILE, REPOSITORY, SCALE, Embedder, Vector
from skywave._lore.page import digest
from skywave._support.home import cache_folder
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"
# The cache that a user's stations share keeps only the newest, about 10 MB.
SHARED_CACHE_ROWS = 20_000
# A kill loses at most two batches of work.
BATCH_CHUNKS = 128

Result = TypeVar("Result")
# Pages, and the vectors of their chunks by text.
Batch = tuple[list[ChunkedPage], dict[str, Vector]]


class Vectors:
    """Looks in the station's own store, then in the user's cache, and embeds the rest on every core."""

    def __init__(self, path: Path, embedder: Embedder, reporter: Reporter) -> None:
        self._own = _Store(path, reporter)
        self._shared = _Store(cache_folder() / f"embeddings-{LORE_FORMAT}.sqlite", SILENT, SHARED_CACHE_ROWS)
        self._embedder = embedder
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 16), "embed")
        self._own.read(["any"])  # Damage is mended as soon as it shows.

    def for_pages(self, pages: Iterable[ChunkedPage]) -> Iterator[Batch]:
        """Each batch is embedded in the background while the next one is read."""
        waiting: list[Callable[[], Batch]] = []
        for batch in _batches(pages):
            waiting.append(self._start(batch))
            if len(waiting) > 1:
                yield waiting.pop(0)()
        for finish in waiting:
            yield finish()

    def _start(self, pages: list[ChunkedPage]) -> Callable[[], Batch]:
        chunks = (chunk for page in pages for chunk in page.chunks)
        texts = {digest(REPOSITORY, MODEL_FILE, each.embedded_text): each.embedded_text for each in chunks}
        held, cached = self._own.read(list(texts)), {}
        with suppress(OSError, sqlite3.Error):
            cached = self._shared.read([key for key in texts if key not in held])
        missing = [key for key in texts if key not in held and key not in cached]
        if missing:
            self._embedder.load()
        jobs = {key: self._pool.submit(self._embedder.embed, texts[key]) for key in missing}

        def finish() -> Batch:
            fresh = {key: job.result() for key, job in jobs.items()}
            self._own.write(cached | fresh)
            with suppress(OSError, sqlite3.Error):
                self._shared.write(fresh)
            return pages, {texts[key]: vector for key, vector in (held | cached | fresh).items()}

        return finish

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._own.close()
        self._shared.close()


def _batches(pages: Iterable[ChunkedPage]) -> Iterator[list[ChunkedPage]]:
    batch, size = [], 0
    for page in pages:
        batch.append(page)
        size += len(page.chunks) or 1
        if size >= BATCH_CHUNKS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Store:
    """All that it holds can be computed again, so a damaged file is started afresh."""

    def __init__(self, path: Path, reporter: Reporter, most_rows: int | None = None) -> None:
        self._path = path
        self._reporter = reporter
        self._most_rows = most_rows
        self._db: sqlite3.Connection | None = None

    def read(self, keys: Sequence[str]) -> dict[str, Vector]:
        def select(db: sqlite3.Connection) -> dict[str, Vector]:
            query = "SELECT CAST(vector AS BLOB) FROM vectors WHERE key = ?"
            rows = ((key, blob) for key in keys for (blob,) in db.execute(query, (key,)))
            vectors = ((key, np.frombuffer(blob or b"", np.int8)) for key, blob in rows)
            return {key: vector for key, vector in vectors if _is_whole(vector)}

        return self._mending(select) if keys else {}

    def write(self, vectors: dict[str, Vector]) -> None:
        def insert(db: sqlite3.Connection) -> None:
            with db:
                rows = ((key, vector.tobytes()) for key, vector in vectors.items())
                db.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)
                if self._most_rows:
                    query = "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?"
                    db.execute(query, (self._most_rows,))

        if vectors:
            self._mending(insert)

    def _mending(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            self._db = self._db or connect(self._path, _SCHEMA)
            return work(self._db)
        except (sqlite3.DatabaseError, InputError) as error:
            if not is_damage(error):
                raise
        self._reporter.note(f"{self._path.name} was damaged. It is being rebuilt, and no lore is lost.")
        self.close()
        for path in files_of(self._path):
            path.unlink(missing_ok=True)
        self._db = connect(self._path, _SCHEMA)
        return work(self._db)

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None


def _is_whole(vector: Vector) -> bool:
    """SQLite does not notice damage inside a value, but it changes a vector's length."""
    return len(vector) == DIMENSIONS and abs(float(np.linalg.norm(vector)) - SCALE) < SCALE / 50
