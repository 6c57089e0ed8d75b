"""Answering from what one DJ may know."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice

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
from skywave._records.lore import Knowledge, Passage
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter

MAX_SUBJECTS = 3000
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
        by_title = [list(rows) for _, rows in groupby(self._snapshot.openings(), lambda row: row[0])]
        by_title.sort(key=lambda rows: (rows[0][1] == "other", zlib.crc32(rows[0][0].encode())))
        firsts = (next(self._known(self._snapshot.chunk(row[2]) for row in rows), None) for rows in by_title)
        sample = islice(filter(None, firsts), MAX_SUBJECTS)
        return tuple(sorted(sample, key=lambda passage: passage.title.casefold()))

    def _known(self, chunks: Iterable[Chunk]) -> Iterator[Passage]:
        return (self._passage(chunk) for chunk in chunks if not self._filter.reason_to_hide(chunk))

    def _passage(self, chunk: Chunk) -> Passage:
        fields = chunk.model_dump(include=set(Passage.model_fields))
        return Passage(**{**fields, "hearsay": self._filter.is_hearsay(chunk)})
