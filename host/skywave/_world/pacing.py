"""For pieces that a listener would know again: none is heard twice in a month, and they last that long."""

from collections.abc import Iterable
from typing import TypeVar

from skywave._packs.material import Origin
from skywave._support.seeded import salt_of
from skywave._world.decks import FAVOUR
from skywave._world.hour import Hour

Piece = TypeVar("Piece")
REST_HOURS = 33 * 24
_SHORTEST_GAP_HOURS, _LONGEST_GAP_HOURS = 6, 72
# A turn that is missed can be made up for this long.
SLACK_HOURS = 24


def is_due(hour: Hour, kind: str, by_hours: int = 0) -> bool:
    return hour.now - hour.world.session_memory.last.setdefault(f"{kind} due", hour.now) >= by_hours


def take_turn(hour: Hour, kind: str, pieces: int) -> None:
    """The next is due when it would be if that many were spread evenly over their rest."""
    last, gap = hour.world.session_memory.last, -(-REST_HOURS // pieces)
    since = max(last[f"{kind} due"], hour.now - SLACK_HOURS)
    last[f"{kind} due"] = since + min(max(gap, _SHORTEST_GAP_HOURS), _LONGEST_GAP_HOURS)


def rested(hour: Hour, pieces: Iterable[tuple[Origin, str, Piece]], hours: int = REST_HOURS) -> list[Piece]:
    """Each comes with a text that it is known by. Those never heard go first, the world's own more often."""
    last = hour.world.session_memory.last
    ranked = [
        ((last.get(key, -1), -(hour.dice.random() ** (1 / FAVOUR[origin]))), piece)
        for origin, text, piece in pieces
        if hour.since(key := _key(text)) >= hours
    ]
    return [piece for _, piece in sorted(ranked, key=lambda pair: pair[0])]


def note_heard(hour: Hour, text: str) -> None:
    hour.ration(_key(text), 0)


def wording(hour: Hour) -> int:
    """It has risen by the time that a piece returns, so that its alternatives take turns."""
    return hour.now // REST_HOURS + hour.setting.salt % 720


def _key(text: str) -> str:
    return f"heard {salt_of(text):x}"
