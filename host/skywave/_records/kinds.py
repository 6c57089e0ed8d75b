"""The kinds of segment. Each has a row here, and a module of the same name in `_segments`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple


class DaypartShares(NamedTuple):
    night: float
    dawn: float
    morning: float
    afternoon: float
    evening: float


@dataclass(frozen=True, kw_only=True)
class SegmentKind:
    code: int
    """On the card, and never changed. A radio plays any code, and leaves 3, 4 and 5 out of reruns."""
    colour: str
    """In the Studio, behind white text."""
    words: tuple[int, int] = (80, 140)
    """The fewest and the most that a model with free latitude is asked for, given enough notes."""
    shares: DaypartShares | None = None
    """Of the free breaks. The owner's setting has the kind's name."""
    hours: tuple[int, ...] | None = None
    """The local hours that are owed one. The owner's setting is NAME_hours."""
    in_danger: bool = False
    """It may take a free break during an emergency."""
    catchphrases: bool = True
    asides: bool = False
    """The DJ may add a remark, which would spoil a story's last line."""
    trailer_chance: float = 0
    """That the time check trails it, with the phrases "trailer.NAME"."""
    rare: bool = False
    """The Studio's calendar marks the days that have one."""


# A station that gives these no share, as those made before they existed, goes on without them.
_WHEN_ASKED_FOR = DaypartShares(0, 0, 0, 0, 0)

# Of two kinds with an equal claim to a break, the earlier gets it.
KINDS = {
    "time": SegmentKind(code=3, colour="#5f6468", words=(50, 100), asides=True),
    "weather": SegmentKind(
        code=6, colour="#276f9b", words=(110, 150), hours=(6, 9, 13, 17, 22), asides=True, trailer_chance=0.3
    ),
    "alert": SegmentKind(code=4, colour="#c02618", words=(70, 120), catchphrases=False, rare=True),
    "story": SegmentKind(
        code=8, colour="#b4531a", words=(140, 180), shares=DaypartShares(1, 4, 6, 6, 6), trailer_chance=0.8
    ),
    "gossip": SegmentKind(
        code=9, colour="#92407e", words=(130, 180), shares=DaypartShares(1, 2, 4, 4, 4), trailer_chance=0.5
    ),
    "news": SegmentKind(
        code=7,
        colour="#2c3f78",
        words=(130, 180),
        shares=DaypartShares(1.5, 3, 3, 2, 2),
        hours=(7, 12, 18),
        asides=True,
    ),
    "lore": SegmentKind(
        code=10,
        colour="#3d7435",
        words=(140, 180),
        shares=DaypartShares(4, 1.5, 1.5, 2, 3),
        in_danger=True,
        trailer_chance=0.4,
    ),
    "music": SegmentKind(
        code=11,
        colour="#187873",
        words=(110, 150),
        shares=DaypartShares(7, 4, 3, 4, 4),
        in_danger=True,
        asides=True,
    ),
    "advert": SegmentKind(
        code=12, colour="#8f6c08", words=(90, 130), shares=DaypartShares(2, 3, 4, 4, 3), catchphrases=False
    ),
    "monologue": SegmentKind(
        code=15, colour="#4a5a8c", words=(140, 180), shares=_WHEN_ASKED_FOR, catchphrases=False
    ),
    "caller": SegmentKind(
        code=16, colour="#a03d3d", words=(120, 180), shares=_WHEN_ASKED_FOR, catchphrases=False
    ),
    "message": SegmentKind(code=5, colour="#c22f62", rare=True),
    "request": SegmentKind(code=5, colour="#a3358f", rare=True),
    "handover": SegmentKind(code=5, colour="#6b5b3e", words=(40, 90), catchphrases=False),
    "show": SegmentKind(code=13, colour="#5c44a8", catchphrases=False, trailer_chance=1, rare=True),
}

FILLERS = {name: kind.shares for name, kind in KINDS.items() if kind.shares}
BULLETINS = {name: kind.hours for name, kind in KINDS.items() if kind.hours is not None}
CARD_CODES = {"song": 0, "jingle": 1, "drama": 2, "link": 14} | {
    name: kind.code for name, kind in KINDS.items()
}
# Where kinds share a code, the first names it.
KIND_OF_CODE = {code: name for name, code in reversed(CARD_CODES.items())}

if TYPE_CHECKING:
    Kind = str
else:
    Kind = Literal[tuple(KINDS)]
