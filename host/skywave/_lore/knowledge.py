"""Answering from what one DJ may know."""

import sqlite3
import weakref
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from filelock import Timeout
from numpy.typing import NDArray

from skywave._lore.database import explained_errors
from skywave._lore.embedding import DIMENSIONS, Embedder
from skywave._lore.index import index_folder, open_index
from skywave._lore.ingest import follow_lore_folder
from skywave._lore.limits import Limits
from skywave._lore.view import is_made_for, open_view, refresh_view
from skywave._records.lore import Knowledge, Passage
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter

MAX_SUBJECTS = 3000
REMEMBERED_ANSWERS = 2048
# After this long, a DJ who already has a view uses it rather than wait for a long `lore add`.
PATIENCE_SECONDS = 60
# Rows converted to floats at a time: few enough to stay in the processor's cache, and on one thread.
_BLOCK_ROWS = 256


def open_knowledge(station: Station, dj: Dj | None, reporter: Reporter = SILENT) -> Knowledge:
    """Index what changed in the station's lore folder, then return the DJ's view; with no DJ, all the lore.

    The answers hold still from here on, whatever other processes add or remove.
    """
    limits = Limits.of(dj)
    with explained_errors(index_folder(station)):
        view = open_view(station, dj)
        patience = PATIENCE_SECONDS if is_made_for(view, limits) else -1
        try:
            with open_index(station, reporter, patience) as index:
                follow_lore_folder(index)
                refresh_view(view, index, limits)
                return _ViewKnowledge(view, Embedder(reporter))
        except Timeout:
            reporter.warn("Lore is still being added. Going on with the lore as it was before.")
            return _ViewKnowledge(view, Embedder(reporter))


class _ViewKnowledge:
    def __init__(self, view: sqlite3.Connection, embedder: Embedder) -> None:
        self._view = view
        self._embedder = embedder
        # A read transaction that never ends is SQLite's snapshot.
        view.execute("BEGIN")
        query = "SELECT rowid FROM chunks WHERE hidden = '' ORDER BY title, page, position"
        self._rows = np.fromiter((row for (row,) in view.execute(query)), np.int64)
        self._nearest = lru_cache(REMEMBERED_ANSWERS)(self._rank)
        self._passage = lru_cache(REMEMBERED_ANSWERS)(self._read)
        weakref.finalize(self, view.close)

    def search(self, queries: Sequence[str], limit: int) -> list[list[Passage]]:
        if limit < 1 or not len(self._rows):
            return [[] for _ in queries]
        return [[self._passage(row) for row in self._nearest(query, limit)] for query in queries]

    def subjects(self) -> Sequence[Passage]:
        return self._subjects

    def about(self, title: str) -> Sequence[Passage]:
        query = "SELECT rowid FROM chunks WHERE hidden = '' AND title = ? ORDER BY page, position"
        return [self._passage(row) for (row,) in self._view.execute(query, (title.casefold(),)).fetchall()]

    @cached_property
    def _subjects(self) -> tuple[Passage, ...]:
        query = """SELECT title, kind, rowid, min(page) FROM chunks
            WHERE hidden = '' AND position = 0 GROUP BY title"""
        openings = self._view.execute(query).fetchall()
        openings.sort(key=lambda row: (row[1] == "other", zlib.crc32(row[0].encode()), row[0]))
        return tuple(self._read(row[2]) for row in sorted(openings[:MAX_SUBJECTS]))

    @cached_property
    def _vectors(self) -> NDArray[np.int8]:
        vectors = np.empty((len(self._rows), DIMENSIONS), np.int8)
        query = "SELECT vector FROM chunks WHERE hidden = '' ORDER BY title, page, position"
        for number, (vector,) in enumerate(self._view.execute(query)):
            vectors[number] = np.frombuffer(vector, np.int8)
        return vectors

    def _rank(self, query: str, limit: int) -> tuple[int, ...]:
        wanted = self._embedder.embed(query).astype(np.float32)
        blocks = range(0, len(self._rows), _BLOCK_ROWS)
        scores = np.concatenate(
            [self._vectors[n : n + _BLOCK_ROWS].astype(np.float32) @ wanted for n in blocks]
        )
        last_place = max(len(scores) - limit, 0)
        best = np.flatnonzero(scores >= np.partition(scores, last_place)[last_place])
        return tuple(self._rows[best[np.argsort(-scores[best], kind="stable")[:limit]]].tolist())

    def _read(self, row: int) -> Passage:
        (text,) = self._view.execute("SELECT passage FROM chunks WHERE rowid = ?", (row,)).fetchone()
        return Passage.model_validate_json(text)
