"""A station's lore index, as the one command that may change it sees it."""

import json
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from skywave._language.numbers import first_few
from skywave._lore.extract.chunks import CHUNKING_VERSION, ChunkedPage, Chunker
from skywave._lore.extract.eras import Eras, infer_eras
from skywave._lore.extract.fiction import works_of_notes
from skywave._lore.index.building import build_snapshot
from skywave._lore.index.chroma import DamagedCollectionError
from skywave._lore.index.database import explained_errors, files_of
from skywave._lore.index.embedding import Embedder
from skywave._lore.index.pages import DamagedPagesError, PageStore
from skywave._lore.index.snapshot import Snapshot, Snapshots
from skywave._lore.index.vectors import Batch, Vectors
from skywave._lore.page import Page, digest
from skywave._lore.readers.sources import is_in_lore_folder
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave.errors import InputError, SkywaveError

# Fewer are done before a progress bar could say anything.
QUICK_PAGES = 200


def index_folder(station: Station) -> Path:
    folder = station.data_folder / "lore"
    for path in (folder, *folder.glob("*"), *folder.glob("chroma/*")):
        if path.is_symlink():
            raise InputError(f"{path} is a link, and Skywave does not write through links.", "Delete it.")
    return folder


def snapshots_of(station: Station) -> Snapshots:
    return Snapshots(index_folder(station), station.settings.lore.server)


class Index:
    def __init__(self, station: Station, reporter: Reporter, stack: ExitStack) -> None:
        self.station = station
        self.reporter = reporter
        self._folder = index_folder(station)
        self._snapshots = snapshots_of(station)
        self._embedder = Embedder(reporter)
        self.pages = stack.enter_context(closing(self._open_pages()))
        vectors = Vectors(self._folder / "vectors.sqlite", self._embedder, reporter)
        self._vectors = stack.enter_context(closing(vectors))

    def _open_pages(self) -> PageStore:
        path = self._folder / "pages.sqlite"
        try:
            pages = PageStore(path)
        except DamagedPagesError:
            if _added_sources(self._snapshots) != []:
                raise
            aside = f"pages.damaged-{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite"
            for each in files_of(path):
                each.replace(each.with_name(each.name.replace(path.name, aside)))
            self.reporter.note(
                f"{path.name} was damaged. It is kept as {aside}, and rebuilt from the lore folder."
            )
            return PageStore(path)
        if not pages.state("revision") and (lost := _added_sources(self._snapshots)):
            self.reporter.warn(
                f"{path} was missing or empty, and held the lore from {first_few(lost)}."
                " Put it back from a backup, or add that again with: skywave lore add"
            )
        return pages

    @property
    def eras(self) -> Eras:
        of_notes: Eras = json.loads(self.pages.state("eras of notes") or "{}")
        of_wikis: Eras = json.loads(self.pages.state("eras") or "{}")
        return of_notes | of_wikis

    def _chunker(self) -> Chunker:
        works = json.loads(self.pages.state("works of notes") or "[]")
        return Chunker(self.station, self.eras, self._embedder.count_tokens, works)

    def apply_rules(self) -> None:
        """Bring every page into line with the station's settings and the lore's eras."""
        rules, calendar = self.station.settings.lore, self.station.calendar
        if self.pages.state("calendar") != (counted := digest(calendar.eras) if calendar.eras else ""):
            self.pages.set_state("wikis", "changed")
            self.pages.set_state("notes", "changed")
            self.pages.set_state("calendar", counted)
        if self.pages.state("wikis") == "changed":
            eras = infer_eras(self.pages.wiki_pages(), rules, calendar)
            self.pages.set_state("eras", json.dumps(eras))
            self.pages.set_state("wikis", "")
        # Notes that an earlier version surveyed are surveyed again, since it may have missed a game.
        if self.pages.state("notes") != (surveyed := f"surveyed {CHUNKING_VERSION}"):
            notes = list(self.pages.note_pages())
            self.pages.set_state("eras of notes", json.dumps(infer_eras(notes, rules, calendar)))
            self.pages.set_state("works of notes", json.dumps(works_of_notes(notes)))
            self.pages.set_state("notes", surveyed)
        fingerprint = self._chunker().fingerprint
        if self.pages.state("rules") != fingerprint:
            for cut in self._cut_again(list(self.pages.all_chunk_ids()), "Dating the lore"):
                self.pages.put(cut, None)
            self.pages.set_state("rules", fingerprint)
        self.pages.commit()

    def store(self, pages: Iterable[tuple[Page, str]]) -> list[int]:
        """Add or replace pages, each given with its source. Returns how many chunks each one has."""
        chunker, sizes = self._chunker(), []
        sources: deque[str] = deque()

        def cut_pages() -> Iterator[ChunkedPage]:
            for page, source in pages:
                sources.append(source)
                yield chunker.cut(page)

        # Embedding is the slow part. Done here, it is what an interrupted import resumes from.
        for batch, _ in self._vectors.for_pages(cut_pages()):
            for cut in batch:
                self.pages.put(cut, sources.popleft())
                sizes.append(len(cut.chunks))
            self.pages.commit()
        return sizes

    def delete(self, keys: Iterable[str]) -> int:
        held = {key for key in keys if self.pages.chunk_ids(key) is not None}
        for key in held:
            self.pages.delete(key)
        self.pages.commit()
        return len(held)

    def snapshot(self) -> Snapshot:
        """The pages as they are now, ready to search. It is built if stale, damaged or missing."""
        current = self._snapshots.current()
        if not current or current.revision != self.pages.state("revision"):
            try:
                build_snapshot(self._snapshots, current, self.pages, self._embedded)
            except DamagedCollectionError:
                build_snapshot(self._snapshots, None, self.pages, self._embedded)
            del current
            if not (current := self._snapshots.current()):
                raise DamagedCollectionError("its files changed as they were written")
            # Release 0.1.0 kept a copy of the vectors for each DJ.
            shutil.rmtree(self._folder / "views", ignore_errors=True)
        self._snapshots.prune()
        return current

    def _embedded(self, keys: list[str]) -> Iterator[Batch]:
        return self._vectors.for_pages(self._cut_again(keys, "Indexing lore"))

    def _cut_again(self, keys: list[str], label: str) -> Iterator[ChunkedPage]:
        chunker, reporter = self._chunker(), self.reporter if len(keys) > QUICK_PAGES else SILENT
        with reporter.step(label, len(keys), "pages") as advance:
            for key in keys:
                yield chunker.cut(self.pages.page(key))
                advance(1)


def _added_sources(snapshots: Snapshots) -> list[str] | None:
    """Those from outside the lore folder, when it was last searchable. None if that cannot be told."""
    if not (current := snapshots.current()):
        return None
    return sorted({page.source for page in current.pages if not is_in_lore_folder(page.source)})


@contextmanager
def open_index(station: Station, reporter: Reporter, patience_seconds: float = -1) -> Iterator[Index]:
    """Raises filelock's Timeout if another process keeps the index for longer than `patience_seconds`."""
    folder = index_folder(station)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=3)
    except Timeout:
        reporter.note("Waiting for another Skywave command to finish with the lore index")
        lock.acquire(timeout=patience_seconds)
    with explained_errors(folder), ExitStack() as stack:
        stack.callback(lock.release)
        try:
            index = Index(station, reporter, stack)
            index.apply_rules()
            yield index
        except DamagedPagesError:
            added = first_few(_added_sources(snapshots_of(station)) or []) or "outside the lore folder"
            raise SkywaveError(
                f"{folder / 'pages.sqlite'} is damaged, and may be your only copy of the lore from {added}.",
                "Put it back from a backup. If you have none, keep it under another name, and add that lore"
                " again with: skywave lore add",
            ) from None
