"""Which pages the room reads, a few at a time, and what it is told of each."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from skywave._language.mentions import mentions
from skywave._language.names import bare, without_qualifier
from skywave._language.orders import addresses_a_model
from skywave._language.sentences import one_line, sentences
from skywave._language.words import fold, is_ordinary
from skywave._records.lore import FAR_AWAY, MAY_BE_GONE, TOO_GRAND, Knowledge, Passage, without_standing
from skywave._station.dj import Dj
from skywave._world.archive import Archive
from skywave._world.cast import Cast
from skywave._writing.room.tables import Table

# In characters. With the rules and the answer, they fit a context of 4,096 tokens.
LEAD_BUDGET = 1800
RELATED_BUDGET = 650
NOTES_BUDGET = 4000
MOST_RELATED = 5
_HITS = 24
_STUB_CHARACTERS = 130
_THIN_CHARACTERS = 350
_LONGEST_NAME_WORDS = 6
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Note:
    """A page, as far as a prompt quotes it."""

    page: Passage
    text: str
    standing: str
    """Such as "a person, dead"."""
    year: int | None
    """The latest that the text tells of."""


def plain_title(title: str) -> str:
    return bare(without_qualifier(title)) or title


class Titles:
    """Finds the pages that a text names."""

    def __init__(self, titles: Iterable[str]) -> None:
        self._by_words = {tuple(_WORD.findall(plain_title(title))): title for title in titles}

    def named_in(self, text: str) -> list[str]:
        """The longest name wins, so that "New Harbour" is not also "Harbour"."""
        words, found, start = _WORD.findall(text), [], 0
        while start < len(words):
            runs = (tuple(words[start : start + size]) for size in range(_LONGEST_NAME_WORDS, 0, -1))
            run = next((run for run in runs if run in self._by_words), ())
            found += [self._by_words[run]] if run else []
            start += len(run) or 1
        return list(dict.fromkeys(found))


class Reading:
    def __init__(self, knowledge: Knowledge, cast: Cast, dj: Dj) -> None:
        self._knowledge = knowledge
        self._archive = Archive(knowledge, dj.year, dj.calendar)
        self._cast = cast
        self._dj = dj
        self.pages = {page.title: page for page in knowledge.subjects()}
        self.titles = Titles(self.pages)
        self.gone = {title for title, verdict in cast.verdicts.items() if verdict.is_gone}
        self.may_be_gone = {title for title, each in cast.verdicts.items() if each.caveat == MAY_BE_GONE}

    def next_lead(self, table: Table, number: int, led: Counter[str]) -> str:
        """Every page at home leads a call before any leads two, the most spoken of first."""
        if table.queries and (hits := self._hits(table.query(number))):
            return min(hits, key=lambda title: led[title] + self._distance[title])

        def wait(title: str) -> float:
            is_wrong_kind = bool(table.kinds) and self.pages[title].kind not in table.kinds
            return led[title] + self._distance[title] + 3 * is_wrong_kind

        return min(self._by_fame, key=wait)

    def notes(self, table: Table, lead: str, number: int) -> list[Note]:
        """The lead and a few pages near it. Another `number` quotes other parts of a long page."""
        if lead not in self.pages:
            return []
        hits = self._hits(table.query(number) or f"{lead}. {self.pages[lead].text}")
        wanted = [hits[lead]] if table.queries and lead in hits else self._telling_parts(lead, number)
        notes = [self._note(lead, wanted, LEAD_BUDGET)]
        if not notes[0].text:
            return []
        linked = [] if table.queries else self.titles.named_in(notes[0].text)
        near = [title for title in dict.fromkeys([*linked[:2], *hits]) if title != lead]
        weight = 1 if table.queries else _HITS / 4
        near = sorted(near, key=lambda title: near.index(title) + weight * self._distance[title])
        # Things happen somewhere, and to somebody.
        if not table.queries and self._homes and not set(self._homes).intersection([lead, *near[:2]]):
            home = next((title for title in near if title in self._homes), None)
            near.insert(2, home or self._homes[number % len(self._homes)])
        room = NOTES_BUDGET - len(notes[0].text)
        for title in dict.fromkeys(near):
            if room < RELATED_BUDGET or len(notes) > MOST_RELATED:
                break
            if (note := self._note(title, [hits[title]] if title in hits else [], RELATED_BUDGET)).text:
                notes.append(note)
                room -= len(note.text)
        return notes

    @cached_property
    def common_names(self) -> list[str]:
        """What places and groups are called for short: "the Dam", "the Republic"."""
        named = (page for page in self.pages.values() if page.kind in ("place", "faction"))
        last_words = {plain_title(page.title).split()[-1] for page in named if page.title not in self.gone}
        return sorted(word for word in last_words if word.isalpha() and is_ordinary(fold(word)))

    def speaks_of(self, word: str) -> bool:
        return any(mentions(hit.text, word) for hit in self._knowledge.search([word], _HITS)[0])

    def knows(self, title: str) -> bool:
        """In a large wiki, `pages` is only a sample."""
        return bool(self._knowledge.about(title))

    def standing(self, title: str) -> str:
        page, verdict = self.pages[title], self._cast.verdicts[title]
        kind = verdict.role if verdict.role in ("creature", "thing") else verdict.standing.kind
        kind = page.kind if kind == "other" else kind
        words: list[str] = [] if kind == "other" else [kind]
        words += ["dead or gone"] if title in self.gone else [verdict.caveat] if verdict.caveat else []
        return ", ".join([*words, *(["far away, known by hearsay"] if page.hearsay else [])])

    def _hits(self, query: str) -> dict[str, Passage]:
        """Each page's nearest passage, the nearest first."""
        nearest: dict[str, Passage] = {}
        for hit in self._knowledge.search([query], _HITS)[0]:
            if hit.title in self.pages:
                nearest.setdefault(hit.title, hit)
        return nearest

    @cached_property
    def _by_fame(self) -> list[str]:
        fame = Counter(title for page in self.pages.values() for title in self.titles.named_in(page.text))
        return sorted(self.pages, key=lambda title: (-fame[title], -len(self.pages[title].text), title))

    @cached_property
    def _distance(self) -> dict[str, float]:
        """How many rounds of the pages at home go by before each page has its turn."""
        region = self._dj.region

        def distance(page: Passage) -> float:
            is_placed = not region or page.region or mentions(page.text, region, exactly=True)
            size = len(self._inside([page]))
            if size < _THIN_CHARACTERS:
                size = len(self._inside(self._knowledge.about(page.title)))
            thinness = 1.5 if size < _STUB_CHARACTERS else 0.5 if size < _THIN_CHARACTERS else 0
            verdict = self._cast.verdicts[page.title]
            is_absent = verdict.is_gone or verdict.caveat in (MAY_BE_GONE, FAR_AWAY, TOO_GRAND)
            return thinness + 2 * page.hearsay + is_absent + (not is_placed) + _HITS * (not size)

        return {title: distance(page) for title, page in self.pages.items()}

    @cached_property
    def _homes(self) -> list[str]:
        homes = (member.page.title for member in self._cast.from_lore["place"] if member.page)
        return sorted(homes, key=self._distance.__getitem__)[:_HITS]

    def _telling_parts(self, title: str, turn: int) -> list[Passage]:
        """The latest first, since it says how things stand now."""
        rest = list(self._knowledge.about(title))[1:]
        if not rest:
            return []
        latest = max(reversed(rest), key=lambda passage: passage.year or 0)
        start = turn % len(rest)
        is_dated = latest.year != self.pages[title].year
        return [*([latest] if is_dated else []), *rest[start:], *rest[:start]]

    def _note(self, title: str, parts: Sequence[Passage], budget: int) -> Note:
        page, whole = without_standing(self.pages[title]), self._knowledge.about(title)
        passages, inside = list(dict.fromkeys([page, *parts])), self._inside(whole)
        quoted: dict[Passage, str] = {}
        room = budget
        for passage in passages:
            # The opening leaves room for the passage that was wanted.
            share = room * 2 // 3 if passage is page and len(passages) > 1 else room
            heard = " ".join(quoted.values())
            said = takewhile(lambda each: not addresses_a_model(each), sentences(one_line(passage.text)))
            fresh = [each for each in said if each in inside and each[1:] not in heard]
            if text := _fitted(fresh, share, is_needed=passage is page):
                quoted[passage] = text
                room -= len(text) + 1
        in_order = dict.fromkeys([page, *whole, *quoted])
        text = " ".join(quoted[passage] for passage in in_order if passage in quoted)
        year = max((passage.year for passage in quoted if passage.year is not None), default=None)
        return Note(page, text, self.standing(title), year)

    def _inside(self, passages: Sequence[Passage]) -> str:
        """Without talk of the game, or of what is yet to come."""
        return one_line(" ".join(passage.text for passage in self._archive.inside(passages)))


def _fitted(said: Sequence[str], budget: int, is_needed: bool) -> str:
    kept = ""
    for sentence in said:
        if len(kept) + len(sentence) > budget:
            break
        kept = f"{kept} {sentence}".strip()
    return kept or (textwrap.shorten(" ".join(said), budget, placeholder="") if is_needed else "")
