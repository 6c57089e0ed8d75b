"""A table of material, cut into decks that are dealt apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from skywave._packs.material import Material, Origin
from skywave._packs.world_file import Lines, Sponsor

DRAFTED = "drafted "
# What is most this world's own is heard first.
FAVOUR: dict[Origin, float] = {"drafted": 3, "written": 1, "plain": 0.3}
_AHEAD = 0.1


@dataclass(frozen=True)
class Deck:
    name: str
    origin: Origin
    when: tuple[str, ...]
    cards: tuple[Any, ...]
    size: int
    """How many uses it has before anything is heard again."""


def decks_of(material: Material, table: str, can_be_told: Callable[[object], bool]) -> list[Deck]:
    """Lines for each occasion are a deck of their own, so that none is spent while it does not suit."""
    merged: dict[tuple[Origin, tuple[str, ...]], list[Any]] = {}
    for origin, entries in material.by_origin(table).items():
        for entry in entries:
            when, cards = (
                (sorted(set(entry.when)), entry.lines) if isinstance(entry, Lines) else ((), [entry])
            )
            merged.setdefault((origin, tuple(when)), []).extend(filter(can_be_told, cards))
    return [
        Deck(
            name=" ".join((table, *when) if origin == "written" else (origin, table, *when)),
            origin=origin,
            when=when,
            cards=tuple(cards),
            size=sum(len(card.pitches) if isinstance(card, Sponsor) else 1 for card in cards),
        )
        for (origin, when), cards in merged.items()
        if cards
    ]


def times_dealt(deck: Deck, uses: Mapping[str, int]) -> int:
    """A drafted deck that had come round again, and has since grown, goes on from its first new card."""
    dealt, size = uses.get(deck.name, 0), uses.get(size_key(deck), deck.size)
    return min(dealt, size) if size < deck.size else dealt


def size_key(deck: Deck) -> str:
    return f"size of {deck.name}"


def weights(decks: Sequence[Deck], uses: Mapping[str, int]) -> list[float]:
    """A deck that is a round ahead of the largest waits, more often than not, for the rest to be heard."""
    rounds = {deck.name: uses.get(deck.name, 0) // deck.size for deck in decks}
    largest = (
        max((deck for deck in decks if deck.origin == origin), key=lambda deck: deck.size)
        for origin in {deck.origin for deck in decks}
    )
    usual = min(rounds[deck.name] for deck in largest)
    ahead = _AHEAD * min(FAVOUR[deck.origin] for deck in decks) ** 2
    return [deck.size * (ahead if rounds[deck.name] > usual else FAVOUR[deck.origin]) for deck in decks]
