"""A station's lore index: the catalogue and ChromaDB, kept in step under one lock."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from skywave._lore.catalogue import Catalogue
from skywave._lore.chroma import Chroma
from skywave._lore.chunks import Chunk, cut
from skywave._lore.database import digest
from skywave._lore.embedding import Embedder
from skywave._lore.page import Page
from skywave._lore.vectors import Vectors
from skywave._station.station import Station
from skywave._support.progress import Reporter

# Raise this when pages are dated or cut differently, and every index is brought into line.
CUTTING_VERSION = 1
# A kill loses at most two batches of work.
BATCH_CHUNKS = 128


def index_folder(station: Station) -> Path:
    return station.data_folder / "lore"


class Index:
    def __init__(self, station: Station, reporter: Reporter, stack: ExitStack) -> None:
        self.station = station
        self.reporter = reporter
        self._folder = index_folder(station)
        self._embedder = Embedder(reporter)
        self.catalogue = stack.enter_context(closing(Catalogue(self._folder / "catalogue.sqlite")))
        self._vectors = stack.enter_context(closing(Vectors(self._folder / "vectors.sqlite", self._embedder)))
        self._chroma: Chroma | None = None
        self._in_step = True
        stack.callback(self._close_chroma)

    @property
    def revision(self) -> str:
        """Changes whenever a page does."""
        return self.catalogue.state("revision")

    def chroma(self) -> Chroma:
        """Opened only when needed, since its import alone takes a second."""
        if self._chroma is None:
            self._chroma = Chroma(self._folder / "chroma")
            if self._chroma.is_new:
                self._in_step = False
                self._store_all_again("Restoring the lore index")
                self._in_step = True
        return self._chroma

    def apply_rules(self) -> None:
        rules = digest(CUTTING_VERSION, self.station.settings.lore.model_dump_json())
        if self.catalogue.state("rules") != rules:
            self.catalogue.set_state("rules", "")  # If this is cut short, no set of rules holds.
            self._store_all_again("Applying the [lore] rules")
            self.catalogue.set_state("rules", rules)
            self.catalogue.commit()

    def store(self, pages: Iterable[tuple[Page, str]]) -> int:
        """Add or replace pages, each given with its source. Returns the number of chunks."""
        total = 0
        save_previous: Callable[[], None] | None = None
        for batch in self._batches(pages):
            total += sum(len(chunks) for _, _, chunks in batch)
            save = self._start_saving(batch)
            if save_previous:
                save_previous()
            save_previous = save
        if save_previous:
            save_previous()
        return total

    def delete(self, keys: Iterable[str]) -> None:
        if keys := list(keys):
            with self._changing() as chroma:
                chroma.delete([each for key in keys for each in self.catalogue.chunk_ids(key)])
                for key in keys:
                    self.catalogue.delete(key)

    def _batches(self, pages: Iterable[tuple[Page, str]]) -> Iterator[list[tuple[Page, str, list[Chunk]]]]:
        batch, size = [], 0
        for page, source in pages:
            chunks = cut(page, self._embedder.count_tokens)
            batch.append((page, source, chunks))
            size += len(chunks) or 1
            if size >= BATCH_CHUNKS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _start_saving(self, batch: list[tuple[Page, str, list[Chunk]]]) -> Callable[[], None]:
        """The batch is embedded in the background while the next one is read."""
        texts = [chunk.embedded_text for _, _, chunks in batch for chunk in chunks]
        wait_for_vectors = self._vectors.start(texts)

        def save() -> None:
            vectors = dict(zip(texts, wait_for_vectors(), strict=True))
            with self._changing() as chroma:
                old: set[str] = set()
                new: dict[str, Chunk] = {}
                for page, source, chunks in {entry[0].key: entry for entry in batch}.values():
                    by_id = {chunk.id: chunk for chunk in chunks}
                    old.update(self.catalogue.chunk_ids(page.key))
                    new.update(by_id)
                    self.catalogue.put(page, source, list(by_id))
                chroma.delete(sorted(old - new.keys()))
                added = [chunk for chunk_id, chunk in new.items() if chroma.is_new or chunk_id not in old]
                chroma.add(added, [vectors[chunk.embedded_text] for chunk in added])

        return save

    @contextmanager
    def _changing(self) -> Iterator[Chroma]:
        chroma = self.chroma()
        before, self._in_step = self._in_step, False
        yield chroma
        self.catalogue.commit()
        self._in_step = before

    def _store_all_again(self, label: str) -> None:
        with self.reporter.step(label, len(self.catalogue.listing()), "pages") as advance:

            def counted() -> Iterator[tuple[Page, str]]:
                for entry in self.catalogue.pages():
                    yield entry
                    advance(1)

            self.store(counted())

    def _close_chroma(self) -> None:
        if self._chroma:
            self._chroma.close(self._in_step)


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
    with ExitStack() as stack:
        stack.callback(lock.release)
        index = Index(station, reporter, stack)
        index.apply_rules()
        yield index
