"""Lore as a DJ knows it."""

from collections.abc import Sequence
from typing import Literal, Protocol

from skywave._records.base import Record

LoreKind = Literal["person", "place", "faction", "event", "other"]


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


class Knowledge(Protocol):
    """One DJ's view of the lore. The same index always gives the same answers, in the same order."""

    def search(self, queries: Sequence[str], limit: int) -> list[list[Passage]]:
        """The nearest passages for each query. One call with many queries is far cheaper than many calls."""

    def subjects(self) -> Sequence[Passage]:
        """The opening passage of each page; a fixed sample of a few thousand in a large wiki."""

    def about(self, title: str) -> Sequence[Passage]:
        """One page's passages, in reading order."""
