"""A station's lore index: the catalogue and ChromaDB, kept in step under one lock."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from skywave._lore.catalogue import Catalogue
from skywave._lore.chroma import Chroma
from skywave._lore.chunks import Chunk, CutPage, Cutter
from skywave._lore.database import explained_errors
from skywave._lore.embedding import Embedder
from skywave._lore.eras import Eras, infer_eras
from skywave._lore.page import Page
from skywave._lore.vectors import Vectors
from skywave._station.station import Station
from skywave._support.progress import Reporter
from skywave.errors import InputError

# A kill loses at most two batches of work.
BATCH_CHUNKS = 128

Batch = list[tuple[CutPage, str | None]]


def index_folder(station: Station) -> Path:
    folder = station.data_folder / "lore"
    for path in (folder, *folder.glob("*"), *folder.glob("views/*")):
        if path.is_symlink():
            raise InputError(f"{path} is a link, and Skywave does not write through links.", "Delete it.")
    return folder


class Index:
    def __init__(self, station: Station, reporter: Reporter, stack: ExitStack) -> None:
        self.station = station
        self.reporter = reporter
        self._folder = index_folder(station)
        self._embedder = Embedder(reporter)
        self.catalogue = stack.enter_context(closing(Catalogue(self._folder / "pages.sqlite")))
        self._vectors = stack.enter_context(closing(Vectors(self._folder / "vectors.sqlite", self._embedder)))
        self._chroma: Chroma | None = None
        self._in_step = True
        self._refilling = False
        stack.callback(self._close_chroma)

    @property
    def revision(self) -> str:
        """Changes whenever a page does."""
        return self.catalogue.state("revision")

    @property
    def eras(self) -> Eras:
        eras: Eras = json.loads(self.catalogue.state("eras") or "{}")
        return eras

    def _cutter(self) -> Cutter:
        return Cutter(self.station, self.eras, self._embedder.count_tokens)

    def chroma(self) -> Chroma:
        """Opened only when needed, since its import alone takes a second."""
        if self._chroma is None:
            self._chroma = Chroma(self._folder / "chroma", self.revision)
            if self._chroma.is_new:
                self._refilling = True
                self._cut_all_again("Restoring the lore index")
                self._refilling = False
        return self._chroma

    def apply_rules(self) -> None:
        """Bring every page into line with the station's settings and the wikis' eras."""
        if self.catalogue.state("wikis") == "changed":
            eras = infer_eras(self.catalogue.wiki_pages(), self.station.settings.lore)
            self.catalogue.set_state("eras", json.dumps(eras))
            self.catalogue.set_state("wikis", "")
        fingerprint = self._cutter().fingerprint
        if self.catalogue.state("rules") != fingerprint:
            self.catalogue.set_state("rules", "")  # If this is cut short, no set of rules holds.
            self._cut_all_again("Dating the lore")
            self.catalogue.set_state("rules", fingerprint)
        self.catalogue.commit()

    def store(self, pages: Iterable[tuple[Page, str | None]]) -> list[int]:
        """Add or replace pages, each given with its source. Returns how many chunks each one has."""
        sizes: list[int] = []
        waiting: list[Callable[[], None]] = []
        for batch in self._batches(pages):
            sizes += [len(cut.chunks) for cut, _ in batch]
            waiting.append(self._start_saving(batch))
            if len(waiting) > 1:
                waiting.pop(0)()
        for save in waiting:
            save()
        return sizes

    def delete(self, keys: Iterable[str]) -> int:
        held = {key: ids for key in keys if (ids := self.catalogue.chunk_ids(key)) is not None}
        if held:
            with self._changing() as chroma:
                chroma.delete([each for ids in held.values() for each in ids])
                for key in held:
                    self.catalogue.delete(key)
        return len(held)

    def _batches(self, pages: Iterable[tuple[Page, str | None]]) -> Iterator[Batch]:
        cutter = self._cutter()
        batch, size = [], 0
        for page, source in pages:
            cut = cutter.cut(page)
            batch.append((cut, source))
            size += len(cut.chunks) or 1
            if size >= BATCH_CHUNKS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _start_saving(self, batch: Batch) -> Callable[[], None]:
        """The batch is embedded in the background while the next one is read."""
        texts = [chunk.embedded_text for cut, _ in batch for chunk in cut.chunks]
        wait_for_vectors = self._vectors.start(texts)

        def save() -> None:
            self.chroma()
            vectors = dict(zip(texts, wait_for_vectors(), strict=True))
            with self._changing() as chroma:
                old: set[str] = set()
                new: dict[str, Chunk] = {}
                for cut, source in {cut.page.key: (cut, source) for cut, source in batch}.values():
                    if not self._refilling:
                        old.update(self.catalogue.chunk_ids(cut.page.key) or ())
                    new.update((chunk.id, chunk) for chunk in cut.chunks)
                    self.catalogue.put(cut, source)
                chroma.delete(sorted(old - new.keys()))
                added = [chunk for chunk_id, chunk in new.items() if chunk_id not in old]
                chroma.add(added, [vectors[chunk.embedded_text] for chunk in added])

        return save

    @contextmanager
    def _changing(self) -> Iterator[Chroma]:
        chroma = self.chroma()
        self._in_step = False
        yield chroma
        self.catalogue.commit()
        self._in_step = True

    def _cut_all_again(self, label: str) -> None:
        listing = self.catalogue.listing()
        with self.reporter.step(label, len(listing), "pages") as advance:

            def pages() -> Iterator[tuple[Page, None]]:
                for listed in listing:
                    yield self.catalogue.page(listed.key), None
                    advance(1)

            self.store(pages())

    def _close_chroma(self) -> None:
        if self._chroma:
            self._chroma.close(self.revision if self._in_step and not self._refilling else None)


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
        index = Index(station, reporter, stack)
        index.apply_rules()
        yield index
