"""Answering from what one DJ may know."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, groupby, islice
from typing import get_args

from filelock import Timeout

from skywave._lore.extract.chunks import Chunk
from skywave._lore.filters import DjFilter
from skywave._lore.forbidden import knowing_other_names
from skywave._lore.index.chroma import DamagedCollectionError
from skywave._lore.index.embedding import Embedder
from skywave._lore.index.index import open_index, snapshots_of
from skywave._lore.index.snapshot import Snapshot
from skywave._lore.ingest import follow_lore_folder
from skywave._lore.page import PageSummary
from skywave._lore.readers.sources import is_in_lore_folder, sources_in
from skywave._lore.search import Search
from skywave._records.lore import Knowledge, Passage, Role, Standing, Subject
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter

MAX_SUBJECTS = 3000
FOREMOST_IN_A_ROLE = 300
# After this long, a command uses the last snapshot rather than wait for a long `lore add`.
PATIENCE_SECONDS = 10


def open_knowledge(station: Station, dj: Dj | None, reporter: Reporter = SILENT) -> Knowledge:
    """Index what changed in the station's lore folder, then return what the DJ may know; with no DJ, all.

    The answers hold still from here on, whatever other processes add or remove.
    """
    return _Knowledge(station, dj, reporter)


def with_other_names(station: Station, dj: Dj, more: Sequence[str] = ()) -> Dj:
    """The DJ as a Censor needs it: with all that the lore calls each forbidden subject, and `more`."""
    return knowing_other_names(dj, list_pages(station), more) if dj.knowledge.forbidden or more else dj


def list_pages(station: Station, reporter: Reporter = SILENT) -> Sequence[PageSummary]:
    return _newest_snapshot(station, reporter).pages


def _newest_snapshot(station: Station, reporter: Reporter) -> Snapshot:
    patience: float = PATIENCE_SECONDS
    while True:
        try:
            with open_index(station, reporter, patience) as index:
                follow_lore_folder(index)
                return index.snapshot()
        except Timeout:
            snapshot = snapshots_of(station).current()
            if snapshot and not _lacks_the_lore_folder(station, snapshot):
                reporter.warn("Lore is still being added. Going on with the lore as it was before.")
                return snapshot
            patience = -1


def _lacks_the_lore_folder(station: Station, snapshot: Snapshot) -> bool:
    """As one does that `lore add` made before any run."""
    has_read_it = any(is_in_lore_folder(page.source) for page in snapshot.pages)
    return not has_read_it and bool(sources_in(station, station.child("lore"), SILENT))


class _Knowledge:
    def __init__(self, station: Station, dj: Dj | None, reporter: Reporter) -> None:
        self._station = station
        self._dj = dj
        self._reporter = reporter
        self._embedder = Embedder(reporter)
        self._open()

    def _open(self) -> None:
        self._snapshot = _newest_snapshot(self._station, self._reporter)
        self._filter = DjFilter(self._dj, self._snapshot.pages)
        self._search = Search(self._snapshot, self._filter)

    def search(self, queries: Sequence[str], limit: int) -> list[list[Passage]]:
        if limit < 1 or not queries or not self._search.admitted:
            return [[] for _ in queries]
        vectors = [self._embedder.embed(query) for query in queries]
        try:
            found = self._search.nearest(vectors, limit)
        except DamagedCollectionError:
            self._reporter.note(
                "The ChromaDB collection was damaged. It is being rebuilt, and no lore is lost."
            )
            self._snapshot.discard()
            self._open()
            found = self._search.nearest(vectors, limit)
        return [list(map(self._passage, chunks)) for chunks in found]

    def subjects(self) -> Sequence[Passage]:
        return self._subjects

    def about(self, title: str) -> Sequence[Passage]:
        own = list(self._known(self._snapshot.chunks_titled(title)))
        if own or not (name := self._names_by_alias.get(title.casefold())):
            return own
        return list(self._known(self._snapshot.chunks_titled(name)))

    @cached_property
    def _names_by_alias(self) -> dict[str, str]:
        return {alias.casefold(): page.name for page in self._snapshot.pages for alias in page.facts.aliases}

    @cached_property
    def _subjects(self) -> tuple[Passage, ...]:
        standings = {page.key: page.facts.standing for page in self._snapshot.pages}
        by_title = [list(rows) for _, rows in groupby(self._snapshot.openings(), lambda row: row[0])]
        foremost = _foremost(standings)
        by_title.sort(
            key=lambda rows: (
                rows[0][3] not in foremost,
                rows[0][1] == "other",
                zlib.crc32(rows[0][0].encode()),
            )
        )
        openings = ((self._snapshot.chunk(row[2]) for row in rows) for rows in by_title)
        firsts = (next(filterfalse(self._filter.reason_to_hide, chunks), None) for chunks in openings)
        sample = (
            Subject(**dict(self._passage(chunk)), standing=standings[chunk.page])
            for chunk in islice(filter(None, firsts), MAX_SUBJECTS)
        )
        return tuple(sorted(sample, key=lambda passage: passage.title.casefold()))

    def _known(self, chunks: Iterable[Chunk]) -> Iterator[Passage]:
        return (self._passage(chunk) for chunk in chunks if not self._filter.reason_to_hide(chunk))

    def _passage(self, chunk: Chunk) -> Passage:
        fields = chunk.model_dump(include=set(Passage.model_fields))
        return Passage(**{**fields, "hearsay": self._filter.is_hearsay(chunk)})


def _foremost(standings: dict[str, Standing]) -> set[str]:
    """The keys of the pages that a sample must not miss: the owner's choices, and each role's longest."""
    ranked = sorted(standings, key=lambda key: (not standings[key].is_given, -standings[key].size))
    by_role = ((key for key in ranked if standings[key].role == role) for role in get_args(Role))
    return {key for keys in by_role for key in islice(keys, FOREMOST_IN_A_ROLE)}
