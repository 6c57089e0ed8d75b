"""Bringing files into the index, and taking them out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from skywave._language.numbers import first_few
from skywave._lore.extract.facts import stated_facts
from skywave._lore.index.index import Index
from skywave._lore.page import Page, UnparsedPage
from skywave._lore.readers.sources import (
    Source,
    is_dump,
    is_in_lore_folder,
    is_note,
    is_under,
    source_name,
    sources_at,
    sources_in,
)
from skywave._support.progress import SILENT, Advance
from skywave._support.suggest import suggest
from skywave.errors import InputError

# Less than this is read before a progress bar could say anything.
QUICK_BYTES = 50_000
MOST_KEYS_NAMED = 12


@dataclass
class Counts:
    pages: int = 0
    passages: int = 0
    left_out: int = 0
    unchanged: int = 0
    removed: int = 0
    errors: list[InputError] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"Pages: {self.pages:,} added or changed (passages: {self.passages:,}),"
            f" {self.unchanged:,} unchanged, {self.left_out:,} left out, {self.removed:,} removed."
        )

    def raise_errors(self) -> None:
        if self.errors:
            *others, last = self.errors
            raise InputError("\n".join([*map(str, others), last.cause]), last.fix)


def add_paths(index: Index, paths: Sequence[Path]) -> Counts:
    """A file that cannot be read is noted in the counts, and the rest are still added."""
    sources = {each.name: each for path in paths for each in sources_at(index.station, path, index.reporter)}
    folders = [source_name(index.station, path.resolve()) for path in paths if path.is_dir()]
    # A dump is often deleted once it has been read, and its pages should stay.
    gone = [
        name
        for name in index.pages.stamps()
        if not is_dump(name) and name not in sources and any(is_under(name, folder) for folder in folders)
    ]
    return _Import(index).run(list(sources.values()), gone)


def follow_lore_folder(index: Index) -> None:
    sources = sources_in(index.station, index.station.child("lore"), index.reporter)
    gone = set(filter(is_in_lore_folder, index.pages.stamps())) - {source.name for source in sources}
    if any(map(is_dump, gone)):  # A remaining dump may hold its own copies of the pages that go.
        for source in sources:
            index.pages.set_stamp(source.name, "")
    _Import(index).run(sources, sorted(gone)).raise_errors()


def remove_pages(index: Index, targets: Sequence[str]) -> int:
    """Each target is a file or folder that was added, or a page's title. Returns the number of pages."""
    listing = index.pages.listing()
    doomed = {}
    for target in targets:
        path = source_name(index.station, Path(target).resolve())
        found = [page for page in listing if is_under(page.source, path) or Path(page.source).name == target]
        found = found or [page for page in listing if target.casefold() == page.title.casefold()]
        found = found or [page for page in listing if target.casefold() == page.name.casefold()]
        if not found:
            names = {name for page in listing for name in (page.title, page.source)}
            fix = suggest(target, names, "See what there is with: skywave lore stats")
            raise InputError(f'The lore has no file or page "{target}".', fix)
        if own := next((page for page in found if is_in_lore_folder(page.source)), None):
            raise InputError(
                f'"{target}" comes from {own.source}, and the lore folder is read again at every run.',
                "Move that file out of the folder, or put under [lore.pages] in station.toml:"
                f' "{own.title}" = {{ exclude = true }}',
            )
        doomed.update({page.key: page.source for page in found})
    for source in set(doomed.values()):
        index.pages.forget_source(source)
    return index.delete(doomed)


class _Import:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._stored = index.pages
        self._counts = Counts()
        self._finished: list[Source] = []
        self._dropped_keys: list[str] = []
        self._warned: set[str] = set()
        self._other_keys: Counter[str] = Counter()

    def run(self, sources: Sequence[Source], gone: Sequence[str]) -> Counts:
        counts, stamps = self._counts, self._stored.stamps()
        changed = [source for source in sources if stamps.get(source.name) != source.stamp]
        counts.unchanged = sum(len(self._stored.keys_from(each.name)) for each in set(sources) - set(changed))
        if changed:
            total = sum(each.size for each in changed)
            reporter = self._index.reporter if total > QUICK_BYTES else SILENT
            with reporter.step("Reading lore", total, "bytes") as advance:
                sizes = self._index.store(page for each in changed for page in self._pages(each, advance))
            counts.left_out, counts.passages = sizes.count(0), sum(sizes)
            counts.pages = len(sizes) - counts.left_out
            self._report_other_keys()
        self._dropped_keys += [key for each in self._finished for key in self._stored.keys_not_met(each.name)]
        self._dropped_keys += [key for name in gone for key in self._stored.keys_from(name)]
        counts.removed = self._index.delete(self._dropped_keys)
        for name in gone:
            self._stored.forget_source(name)
        for source in self._finished:
            self._stored.set_stamp(source.name, source.stamp)
        for name in filter(is_dump, (*gone, *(source.name for source in self._finished))):
            self._stored.drop_redirects_not_met(name)
        self._index.apply_rules()
        return counts

    def _pages(self, source: Source, advance: Advance) -> Iterator[tuple[Page, str]]:
        self._stored.set_stamp(source.name, "")
        try:
            read = self._note if is_note(source.name) else self._dump if is_dump(source.name) else self._book
            for entry in read(source, advance):
                if entry.redirect:
                    self._stored.put_redirect(entry.key, source.name, *entry.redirect)
                if self._stored.keep_if_unchanged(entry, source.name):
                    self._counts.unchanged += 1
                elif page := entry.parse():
                    self._check_years(page, source)
                    yield page, source.name
                elif self._stored.chunk_ids(entry.key) is not None:
                    self._dropped_keys.append(entry.key)
        except InputError as error:
            self._counts.errors.append(error)

    def _check_years(self, page: Page, source: Source) -> None:
        if stated_facts(page, self._index.station.calendar).excluded:
            written = " or ".join(f'"{each}"' for each in page.years_written.values())
            if (era := re.sub(r"\b\d+\b", "", written)) not in self._warned:
                self._warned.add(era)
                self._index.reporter.warn(
                    f"{source.path}: the year {written} has no era from [calendar] in station.toml, so notes "
                    "dated like it are left out. Correct it, or add the era: skywave lore stats proposes one."
                )

    def _note(self, source: Source, advance: Advance) -> Iterator[UnparsedPage]:
        from skywave._lore.readers.notes import read_note

        yield read_note(
            source.path, f"file:{source.name}", self._warn_once, source.folders, self._other_keys.update
        )
        advance(source.size)
        self._finished.append(source)

    def _book(self, source: Source, advance: Advance) -> Iterator[UnparsedPage]:
        from skywave._lore.readers.lorebook import read_lorebook

        yield from read_lorebook(source, self._index.reporter.note)
        advance(source.size)
        self._finished.append(source)

    def _report_other_keys(self) -> None:
        """Each is named once in the life of the index, however many notes have it or are edited."""
        told = set(self._stored.state("keys told").split("\n"))
        if new := [key for key, _ in self._other_keys.most_common() if key not in told]:
            self._index.reporter.note(
                f"Front-matter keys that are not Skywave's own: {first_few(new, MOST_KEYS_NAMED)}."
                " They are kept as fields for [lore.infobox] mappings, and are not aired."
            )
            self._stored.set_state("keys told", "\n".join(sorted(told.union(new))))

    def _warn_once(self, message: str) -> None:
        """A thousand notes may all have the same slip."""
        if (problem := message.partition(": ")[2]) not in self._warned:
            self._warned.add(problem)
            self._index.reporter.warn(message)

    def _dump(self, source: Source, advance: Advance) -> Iterator[UnparsedPage]:
        from skywave._lore.readers.wiki import read_wiki

        if (yield from read_wiki(source, advance, self._index.reporter.warn)):
            self._finished.append(source)
