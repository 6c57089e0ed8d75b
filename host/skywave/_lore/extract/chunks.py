"""Cutting a page into dated chunks that fit the embedding model's window."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from skywave._language.sentences import sentences
from skywave._language.years import years_in
from skywave._lore.extract.eras import Eras, later_eras
from skywave._lore.extract.facts import facts_of, subject_name
from skywave._lore.extract.fiction import inside_sections
from skywave._lore.extract.kinds import is_overview
from skywave._lore.extract.mappings import year_of_heading
from skywave._lore.page import Facts, Page, Section, digest
from skywave._records.lore import Passage
from skywave._station.settings.lore_rules import LoreRules
from skywave._station.station import Station

# Raise this when pages are dated or cut differently, and every index is brought into line.
CHUNKING_VERSION = 2
# What the embedding model reads of a text.
WINDOW_TOKENS = 256
# Less than this in a wiki is a caption or a leftover.
MIN_WIKI_WORDS = 4
MIN_ROOM_TOKENS = 64


class Chunk(Passage):
    page: str
    position: int
    """0 for an opening that introduces the page's subject."""
    heading: str = ""
    secret: bool = False

    @property
    def id(self) -> str:
        """Changes whenever anything in the chunk does."""
        return digest(self.model_dump_json())

    @property
    def embedded_text(self) -> str:
        return f"{_label(self.title, self.heading)} {self.text}"


def _label(title: str, heading: str) -> str:
    return f"{title}, {heading}:" if heading else f"{title}:"


@dataclass(frozen=True)
class ChunkedPage:
    page: Page
    name: str
    facts: Facts
    chunks: list[Chunk]


class Chunker:
    def __init__(self, station: Station, eras: Eras, count_tokens: Callable[[str], int]) -> None:
        self._rules: LoreRules = station.settings.lore
        self._count_tokens = count_tokens
        self._eras = later_eras(eras)
        self._regions = sorted({dj.region for dj in station.djs if dj.region} | self._rules.regions)

    @property
    def fingerprint(self) -> str:
        """Of everything outside a page that decides its chunks."""
        rules = self._rules.model_dump_json(exclude_defaults=True, exclude={"server"})
        return digest(CHUNKING_VERSION, rules, self._regions, self._eras)

    def cut(self, page: Page) -> ChunkedPage:
        sections = inside_sections(page, self._rules)
        facts = facts_of(page, sections, self._rules, self._regions, self._eras)
        name = subject_name(page)
        chunks: list[Chunk] = []
        for section in [] if facts.excluded else sections:
            heading = section.headings[-1][:60] if section.headings else ""
            room = max(WINDOW_TOKENS - 2 - self._count_tokens(_label(name, heading)), MIN_ROOM_TOKENS)
            for text, year in self._pack(section, facts.year or 0, room, not chunks):
                if page.origin == "note" or len(text.split()) >= MIN_WIKI_WORDS or not text.isascii():
                    chunk = Chunk(
                        page=page.key,
                        position=len(chunks) + (page.origin != "note" and is_overview(name)),
                        title=name,
                        heading=heading,
                        text=text,
                        kind=facts.kind or "other",
                        year=year or None,
                        until=facts.until,
                        region=facts.region,
                        secret=facts.secret,
                    )
                    chunks.append(chunk)
        if not chunks and not facts.excluded:
            facts = facts.model_copy(update={"excluded": "no prose from inside the fiction"})
        return ChunkedPage(page, name, facts, chunks)

    def _pack(self, section: Section, year: int, room: int, is_opening: bool) -> Iterator[tuple[str, int]]:
        """Within a section the year only rises, since "She was buried there" follows from "She died in 2170".

        A later year starts a new chunk, so that it does not hide the earlier text with it: at its paragraph,
        or, in the opening, at its very sentence.
        """
        for heading in section.headings:
            named = year_of_heading(heading, self._rules) or self._eras.get(heading.removeprefix("In "))
            year = max(year, named or 0, *years_in(f"in {heading}"))
        held: list[str] = []
        used = 0
        for paragraph in section.paragraphs:
            pieces = [each for sentence in sentences(paragraph) for each in self._fitted(sentence, room)]
            years = [max(years_in(text), default=0) for text, _ in pieces]
            for number, ((text, size), its_year) in enumerate(zip(pieces, years, strict=True)):
                moves_on = its_year > year if is_opening else number == 0 and max(years) > year
                if held and (moves_on or used + size > room):
                    yield " ".join(held), year
                    held, used, is_opening = [], 0, False
                held.append(text)
                used += size
                year = max(year, its_year)
        yield " ".join(held), year

    def _fitted(self, text: str, room: int) -> Iterator[tuple[str, int]]:
        """The text with its size in tokens, halved as often as it takes to fit."""
        size = self._count_tokens(text) if len(text) <= room * 12 else room + 1
        if size <= room:
            yield text, size
            return
        middle = len(text) // 2
        middle = max(text.rfind(" ", middle // 2, middle), 0) or middle
        yield from self._fitted(text[:middle], room)
        yield from self._fitted(text[middle:].lstrip(), room)
