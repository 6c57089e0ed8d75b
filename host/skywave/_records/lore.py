"""Lore as a DJ knows it."""

from collections.abc import Sequence
from typing import Literal, Protocol

from pydantic import Field

from skywave._records.base import Record

LoreKind = Literal["person", "place", "faction", "event", "other"]
Role = Literal["person", "place", "faction", "threat", "ruin", "creature", "thing"]
GivenRole = Literal[Role, "gone", "none"]
# A reason for leaving a page out of the cast may open with one of these, which a writer should be told too.
MAY_BE_GONE = "may be gone"
MAY_BE_HOSTILE = "may be hostile"
TOO_GRAND = "too grand for everyday news"
FAR_AWAY = "far away"
ALOOF = "keeps apart from the public"
PLAYED = "a hero whose deeds are not settled"


class Passage(Record):
    """One chunk of a lore page."""

    title: str
    text: str
    kind: LoreKind = "other"
    year: int | None = None
    """The year from which it can be known."""
    until: int | None = None
    """The last year in which its subject was still about, so that the dead are not cast in stories."""
    region: str | None = None
    hearsay: bool = False
    """It is from another region than the DJ's."""


class Ending(Record):
    """A death, a fall or a disbanding."""

    reason: str
    year: int | None = None
    is_dated: bool = False
    """Otherwise the year is only the earliest that it can be."""
    is_sure: bool = True


class Standing(Record):
    """What a whole page says of its subject. It may draw on years that a DJ cannot know, so it never airs."""

    role: Role | None = None
    """While it lasts."""
    reason: str = ""
    kind: LoreKind = "other"
    spoken: str = ""
    """Its name in mid-sentence, where the opening passage does not show that. A creature's follows "a"."""
    ending: Ending | None = None
    tense: Literal["past", "present"] | None = None
    seen: tuple[int, int] | None = None
    """The first and last years in which it is heard of."""
    ties: str = ""
    """The groups that it belongs to."""
    whereabouts: str = ""
    """The words that may say where it is."""
    is_a_land: bool = False
    is_vague: bool = False
    """Only its filing says what it is."""
    is_by_fans: bool = False
    """The page is from a fan wiki, or names a game, book or film."""
    is_sifted: bool = False
    """Some of the page was from outside the fiction."""
    is_about_play: bool = False
    """The page is of rules, or is the log of a session."""
    size: int = 0
    """The length of its page, which is a fair measure of fame."""
    is_mapped: bool = False
    """The owner gave the role, to it or to a class of pages."""
    is_given: bool = False
    """The owner gave the role to this very page, so nothing that is inferred counts against it."""


class Subject(Passage):
    """The opening passage of a page."""

    standing: Standing = Field(Standing(), exclude=True)


def standing_of(page: Passage) -> Standing:
    """A passage that comes from no index has only its kind."""
    if isinstance(page, Subject):
        return page.standing
    role = page.kind if page.kind in ("person", "place", "faction") else None
    return Standing(role=role, kind=page.kind, reason=f"kind: {page.kind}")


def without_standing(page: Passage) -> Passage:
    """As it goes into a brief, and comes back from the journal."""
    return Passage(**page.model_dump())


class Knowledge(Protocol):
    """One DJ's view of the lore. The same index always gives the same answers, in the same order."""

    def search(self, queries: Sequence[str], limit: int) -> list[list[Passage]]:
        """The nearest passages for each query. One call with many queries is far cheaper than many calls."""

    def subjects(self) -> Sequence[Passage]:
        """The opening passage of each page; a fixed sample of a few thousand in a large wiki."""

    def about(self, title: str) -> Sequence[Passage]:
        """One page's passages, in reading order."""
