"""Embeddings kept by text, so that none is computed twice."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import numpy as np

from skywave._lore.database import LORE_FORMAT, connect, digest
from skywave._lore.embedding import MODEL_FILE, REPOSITORY, Embedder, Vector
from skywave._support.home import cache_folder

_SCHEMA = "CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)"
# The cache that a user's stations share keeps only the newest, about 10 MB.
SHARED_CACHE_ROWS = 20_000


class Vectors:
    """Looks in the station's own store, then in the user's cache, and embeds the rest on every core."""

    def __init__(self, path: Path, embedder: Embedder) -> None:
        self._own = connect(path, _SCHEMA)
        self._embedder = embedder
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 16), "embed")

    def start(self, texts: Sequence[str]) -> Callable[[], list[Vector]]:
        """Begin embedding in the background. Call the result to wait for the vectors and store them."""
        keys = [digest(REPOSITORY, MODEL_FILE, text) for text in texts]
        found = _read(self._own, keys)
        with suppress(OSError, sqlite3.Error), closing(_shared_cache()) as shared:
            found |= _read(shared, [key for key in keys if key not in found])
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
        if missing:
            self._embedder.load()
        jobs = {key: self._pool.submit(self._embedder.embed, text) for key, text in missing.items()}

        def finish() -> list[Vector]:
            fresh = {key: job.result().tobytes() for key, job in jobs.items()}
            found.update(fresh)
            _write(self._own, found)
            with suppress(OSError, sqlite3.Error), closing(_shared_cache()) as shared, shared:
                _write(shared, fresh)
                shared.execute(
                    "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?",
                    (SHARED_CACHE_ROWS,),
                )
            return [np.frombuffer(found[key], np.int8) for key in keys]

        return finish

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._own.close()


def _shared_cache() -> sqlite3.Connection:
    return connect(cache_folder() / f"embeddings-{LORE_FORMAT}.sqlite", _SCHEMA)


def _read(store: sqlite3.Connection, keys: Sequence[str]) -> dict[str, bytes]:
    query = "SELECT key, vector FROM vectors WHERE key = ?"
    return dict(row for key in keys for row in store.execute(query, (key,)))


def _write(store: sqlite3.Connection, vectors: dict[str, bytes]) -> None:
    with store:
        store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
