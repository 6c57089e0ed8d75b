"""Cutting a page into dated chunks that fit the embedding model's window."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pydantic import Field

from skywave._language.calendar import Calendar
from skywave._language.names import bare
from skywave._language.sentences import full_stop, sentences
from skywave._language.years import latest, years_in
from skywave._lore.extract.eras import Eras, era_years, later_eras
from skywave._lore.extract.facts import facts_of, subject_name
from skywave._lore.extract.fiction import inside_sections
from skywave._lore.extract.introductions import with_subject
from skywave._lore.extract.kinds import is_overview
from skywave._lore.extract.mappings import is_secret, section_mappings, year_of_heading
from skywave._lore.extract.roles.description import Description
from skywave._lore.extract.roles.standing import standing_of
from skywave._lore.page import Facts, Page, Section, digest
from skywave._records.lore import Passage
from skywave._station.settings.lore_rules import LoreRules
from skywave._station.station import Station

# Raise this when pages are dated or cut differently, and every index is brought into line.
CHUNKING_VERSION = 9
# What the embedding model reads of a text.
WINDOW_TOKENS = 256
# Less than this in a wiki is a caption or a leftover.
MIN_WIKI_WORDS = 4
MIN_ROOM_TOKENS = 64
MAX_OTHER_NAMES = 8
MAX_NAME_CHARACTERS = 40
MAX_SPOKEN_ALIASES = 3


class Chunk(Passage):
    page: str
    position: int
    """0 for an opening that introduces the page's subject."""
    heading: str = ""
    secret: bool = False
    # Left out when empty, so that the chunks of older indexes keep their ids.
    other_names: tuple[str, ...] = Field((), exclude_if=lambda names: not names)

    @property
    def id(self) -> str:
        """Changes whenever anything in the chunk does."""
        return digest(self.model_dump_json())

    @property
    def embedded_text(self) -> str:
        return f"{_label(self.title, self.other_names, self.heading)} {self.text}"


def _label(title: str, other_names: Sequence[str], heading: str) -> str:
    names = f"{title} ({', '.join(other_names)})" if other_names else title
    return f"{names}, {heading}:" if heading else f"{names}:"


def _with_aliases(opening: Section, name: str, aliases: Sequence[str]) -> Section:
    """Many aliases are only there to link by, as "Tam" is for Tam Reed, and are not worth saying."""
    said = f"{name} {' '.join(opening.paragraphs)}".casefold()
    fresh = [
        each
        for each in aliases
        if bare(each).casefold() not in said
        and bare(name).casefold() not in each.casefold()
        and not each.islower()
    ]
    # A long list is of a wiki's redirects, and most of those are no names.
    if not fresh or len(aliases) > MAX_SPOKEN_ALIASES:
        return opening
    also = f"{name} is also called {' or '.join(fresh)}."
    paragraph = f"{full_stop(opening.paragraphs[0])} {also}"
    return opening.model_copy(update={"paragraphs": (paragraph, *opening.paragraphs[1:])})


def _size(sections: Sequence[Section]) -> int:
    return sum(len(text) for section in sections for text in section.paragraphs)


def _year_beside(section: Section, sections: Sequence[Section], calendar: Calendar) -> int | None:
    """A callout may follow from anything in the section that it stands in."""
    if not section.callouts:
        return None
    around = (each for each in sections if each.headings == section.headings and not each.callouts)
    texts = (*section.callouts, *(text for each in around for text in each.paragraphs))
    return latest(*(_known_from(text, calendar) for text in texts))


def _known_from(text: str, calendar: Calendar) -> int | None:
    return latest(*years_in(text, calendar), *calendar.years_implied(text))


@dataclass(frozen=True)
class ChunkedPage:
    page: Page
    name: str
    facts: Facts
    chunks: list[Chunk]


class Chunker:
    def __init__(
        self,
        station: Station,
        eras: Eras,
        count_tokens: Callable[[str], int],
        works: Sequence[str] | None = None,
    ) -> None:
        """`works` are the games that any note names. Without them, each note has only its own."""
        self._works = None if works is None else tuple(works)
        self._rules: LoreRules = station.settings.lore
        self._calendar = station.calendar
        self._count_tokens = count_tokens
        self._all_eras = eras
        self._eras = later_eras(eras)
        self._regions = sorted({dj.region for dj in station.djs if dj.region} | self._rules.regions)

    @property
    def fingerprint(self) -> str:
        """Of everything outside a page that decides its chunks."""
        rules = self._rules.model_dump_json(exclude_defaults=True, exclude={"server"})
        return digest(
            CHUNKING_VERSION, rules, self._regions, self._all_eras, self._works, self._calendar.eras
        )

    def cut(self, page: Page) -> ChunkedPage:
        sections = inside_sections(page, self._rules, self._works)
        # Neither a secret nor a box beside the text introduces the subject. A secret gives the page no facts.
        marked = [(each, is_secret(each, self._rules)) for each in sections]
        lead = next((each for each, secret in marked if not secret and not each.callouts), None)
        marked.sort(key=lambda pair: (pair[1], pair[0] is not lead))
        public = [each for each, secret in marked if not secret]
        facts = facts_of(page, public, self._rules, self._regions, self._eras, self._calendar)
        name = subject_name(page)
        is_sifted = _size(sections) < _size(page.sections)
        about = Description(page, name, public, self._rules, self._calendar, is_sifted)
        if not facts.excluded:
            eras = era_years(page, self._all_eras)
            standing = standing_of(about, facts.kind or "other", self._rules, eras, self._regions)
            facts = facts.model_copy(update={"standing": standing})
        names = (each for each in (*page.aliases, *page.keywords) if len(each) <= MAX_NAME_CHARACTERS)
        others = tuple(each for each in names if each.casefold() != name.casefold())[:MAX_OTHER_NAMES]
        chunks: list[Chunk] = []
        for section, secret in [] if facts.excluded else marked:
            heading = section.headings[-1][:60] if section.headings else ""
            room = max(WINDOW_TOKENS - 2 - self._count_tokens(_label(name, others, heading)), MIN_ROOM_TOKENS)
            mapped = section_mappings(section, self._rules)
            start = latest(
                facts.year, _year_beside(section, sections, self._calendar), *(each.year for each in mapped)
            )
            if not chunks:
                section = with_subject(section, about, facts)
                section = _with_aliases(section, name, [each for each in others if each in page.aliases])
            for text, year in self._pack(section, start, room, not chunks):
                if page.origin == "note" or len(text.split()) >= MIN_WIKI_WORDS or not text.isascii():
                    chunk = Chunk(
                        page=page.key,
                        position=len(chunks) + (page.origin != "note" and is_overview(name)),
                        title=name,
                        other_names=others,
                        heading=heading,
                        text=text,
                        kind=facts.kind or "other",
                        year=year,
                        until=facts.until,
                        region=next((each.region for each in reversed(mapped) if each.region), facts.region),
                        secret=facts.secret or secret,
                    )
                    chunks.append(chunk)
        if not chunks and not facts.excluded:
            facts = facts.model_copy(update={"excluded": "no prose from inside the fiction"})
        return ChunkedPage(page, name, facts, chunks)

    def _pack(
        self, section: Section, year: int | None, room: int, is_opening: bool
    ) -> Iterator[tuple[str, int | None]]:
        """Within a section the year only rises, since "She was buried there" follows from "She died in 2170".

        A later year starts a new chunk, so that it does not hide the earlier text with it: at its paragraph,
        or, in the opening, at its very sentence.
        """
        for heading in section.headings:
            named = year_of_heading(heading, self._rules)
            named = self._eras.get(heading.removeprefix("In ")) if named is None else named
            year = latest(year, named, _known_from(f"in {heading}", self._calendar))
        held: list[str] = []
        used = 0
        for paragraph in section.paragraphs:
            pieces = [each for sentence in sentences(paragraph) for each in self._fitted(sentence, room)]
            years = [_known_from(text, self._calendar) for text, _ in pieces]
            for number, ((text, size), its_year) in enumerate(zip(pieces, years, strict=True)):
                moves_on = (
                    latest(year, its_year) != year
                    if is_opening
                    else number == 0 and latest(year, *years) != year
                )
                if held and (moves_on or used + size > room):
                    yield " ".join(held), year
                    held, used, is_opening = [], 0, False
                held.append(text)
                used += size
                year = latest(year, its_year)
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
