"""Chords, and the progressions that the tunes are built on. Pitches count semitones above the keynote."""

import re
from dataclasses import dataclass

MAJOR = (0, 2, 4, 5, 7, 9, 11)
MINOR = (0, 2, 3, 5, 7, 8, 10)

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii")


@dataclass(frozen=True)
class Chord:
    tones: tuple[int, ...]
    """Root, third, fifth, and perhaps a sixth or seventh."""

    @classmethod
    def named(cls, symbol: str) -> "Chord":
        """Such as "IV", "ii7", "I6", "bVII", or "iih" for half-diminished."""
        match = re.fullmatch(r"(b?)([ivIV]+)([67h]?)", symbol)
        assert match, symbol
        flat, numeral, suffix = match.groups()
        root = MAJOR[_NUMERALS.index(numeral.lower())] - len(flat)
        added = {"": (7,), "6": (7, 9), "7": (7, 10), "h": (6, 10)}[suffix]
        return cls(tuple((root + step) % 12 for step in (0, 4 if numeral.isupper() else 3, *added)))

    def scale_in(self, key: tuple[int, ...]) -> frozenset[int]:
        """The notes that can pass over it: the key's, but for those that the chord has altered."""
        altered = [tone for tone in self.tones if tone not in key]
        return frozenset(n for n in key if all((n - a) % 12 not in (1, 11) for a in altered)) | {*self.tones}


Bar = tuple[Chord, ...]
"""One chord, or one for each half."""


def bars_of(progression: str) -> list[Bar]:
    return [tuple(map(Chord.named, bar.split(","))) for bar in progression.split()]


def chord_at(bars: list[Bar], beat: float, beats_in_bar: int) -> Chord:
    bar = bars[int(beat // beats_in_bar)]
    return bar[-1] if beat % beats_in_bar >= 2 else bar[0]


@dataclass(frozen=True)
class Changes:
    """Verses come home to the keynote; bridges end on the dominant, to lead back."""

    key: tuple[int, ...]
    verses: tuple[str, ...]
    bridges: tuple[str, ...]


STANDARD = Changes(
    MAJOR,
    (
        "I6,vi7 ii7,V7 I6,vi7 ii7,V7 I,I7 IV6,iv6 ii7,V7 I6",
        "I6 I6 II7 II7 ii7 V7 ii7,V7 I6",
        "I6 III7 vi7 I7 IV6 iv6 ii7,V7 I6",
        "I6 vi7 ii7 V7 iii7 VI7 ii7,V7 I6",
        "ii7 V7 I6 vi7 ii7 V7 ii7,V7 I6",
        "I6 I7 IV6 iv6 I6 VI7 II7,V7 I6",
    ),
    (
        "III7 III7 VI7 VI7 II7 II7 ii7 V7",
        "v7 I7 IV6 IV6 vi7 II7 ii7 V7",
        "IV6 iv6 I6 I7 IV6 II7 ii7 V7",
    ),
)
FOLK = Changes(
    MAJOR,
    (
        "I I IV I I vi V7 I",
        "I IV I V I IV V7 I",
        "I V vi IV I IV V7 I",
        "I I7 IV IV I II7 V7 I",
        "I iii IV V I ii V7 I",
    ),
    ("IV IV I I IV II7 V V7", "vi iii IV I ii vi II7 V7", "IV V I vi IV ii V V7"),
)
DOO_WOP = Changes(
    MAJOR,
    ("I vi IV V7 I vi ii7,V7 I", "I vi ii7 V7 I,I7 IV,iv I,V7 I", "I iii IV V7 I vi IV,V7 I"),
    ("IV IV I I7 IV IV II7 V7", "IV iv I vi II7 II7 V V7"),
)
MOONLIT = Changes(
    MINOR,
    (
        "i i iv V7 i iv V7 i",
        "i iv7 bVII7 bIII bVI iih V7 i",
        "i bVII bVI V7 i iv V7 i",
    ),
    ("iv bVII7 bIII bIII iv i iih V7", "I7 I7 iv iv bVII7 bIII bVI V7"),
)
TWELVE_BAR = Changes(
    (0, 2, 4, 5, 7, 9, 10),
    ("I6 IV7 I6 I7 IV7 IV7 I6 I6 V7 IV7 I6,V7 I6", "I6 I6 I6 I7 IV7 IV7 I6 VI7 ii7 V7 I6,V7 I6"),
    ("IV7 IV7 I6 I7 IV7 IV7 II7 V7",),
)
