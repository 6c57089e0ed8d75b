"""How each kind of tune is played."""

from dataclasses import dataclass

from skywave._music.tunes import instruments as band
from skywave._music.tunes.instruments import Instrument
from skywave._music.tunes.melody import Rhythm


@dataclass(frozen=True)
class Rhythms:
    motifs: tuple[Rhythm, ...]
    solos: tuple[Rhythm, ...]
    closes: tuple[Rhythm, ...]


_LILTING = Rhythms(
    motifs=(
        (1, 0.5, 0.5, 1, 1, 3, -1),
        (-1, 1, 0.5, 0.5, 1, 1, 2.5, -0.5),
        (1.5, 0.5, 1, 1, 1, 2, -1),
        (0.5, 1, 0.5, 1, 1, 1.5, 2, -0.5),
        (-0.5, 0.5, 0.5, 0.5, 1, 1, 1.5, 0.5, 1.5, -0.5),
        (1, 1, 0.5, 1, 0.5, 1, 2, -1),
        (2, 0.5, 0.5, 0.5, 0.5, 1, 1, 1.5, -0.5),
        (1.5, 1.5, 1, 1, 0.5, 2, -0.5),
    ),
    solos=(
        (-0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1, 0.5, 1.5, -1),
        (0.5, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 0.5, 2, -1),
        (1, 0.5, 0.5, 0.5, 1, 0.5, 0.5, 0.5, 0.5, 1.5, -1),
    ),
    closes=((1, 1, 1, 1, 3, -1), (1, 0.5, 0.5, 1, 0.5, 3, -1.5), (0.5, 0.5, 1, 1, 1, 2.5, -1.5)),
)
_SINGING = Rhythms(
    motifs=(
        (2, 1, 1, 1, 2.5, -0.5),
        (1.5, 0.5, 1.5, 0.5, 3, -1),
        (1, 1, 1.5, 0.5, 2, 1.5, -0.5),
        (-1, 1, 1, 1, 1.5, 0.5, 1.5, -0.5),
        (1, 0.5, 0.5, 2, 1, 0.5, 0.5, 1.5, -0.5),
        (3, 0.5, 0.5, 1, 1, 1.5, -0.5),
        (0.5, 0.5, 1, 1, 1, 2, 1.5, -0.5),
    ),
    solos=(
        (1, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1.5, 0.5, 1.5, -0.5),
        (-0.5, 0.5, 0.5, 0.5, 1.5, 0.5, 0.5, 0.5, 2, -1),
        (0.5, 0.5, 0.5, 0.5, 1, 1, 1, 0.5, 0.5, 1.5, -0.5),
    ),
    closes=((2, 1, 1, 3, -1), (1, 1, 1.5, 0.5, 3, -1), (1.5, 0.5, 1, 1, 3, -1)),
)
_IN_THREE = Rhythms(
    motifs=(
        (2, 1, 1.5, 0.5, 1),
        (1, 1, 1, 2.5, -0.5),
        (1.5, 0.5, 1, 2, 1),
        (1, 0.5, 0.5, 1, 2.5, -0.5),
        (2, 0.5, 0.5, 1, 1.5, -0.5),
    ),
    solos=(
        (0.5, 0.5, 0.5, 0.5, 1, 1, 1.5, -0.5),
        (1, 0.5, 0.5, 0.5, 0.5, 2, 1),
        (-0.5, 0.5, 0.5, 0.5, 1, 2, 1),
    ),
    closes=((1, 1, 1, 2.5, -0.5), (2, 1, 2.5, -0.5), (1.5, 0.5, 1, 2.5, -0.5)),
)


@dataclass(frozen=True)
class Style:
    """Patterns have a character for each half beat: "." is a rest, and "-" holds the note before.

    In the bass, 1, 3, 5 and 6 are steps of the chord, and ">" leads to the next one. In the chords, "x"
    strikes them all and "a" to "d" pick one, from the bottom up. In the drums, "X" is louder than "x".
    """

    genre: str
    rhythms: Rhythms
    bass: str
    chords: str
    accompanist: Instrument
    drums: tuple[tuple[Instrument, str], ...]
    swing: float = 0.5
    """How far through a beat its second half falls."""
    reverb: float = 0.2

    @property
    def beats_in_bar(self) -> int:
        return round(sum(map(abs, self.rhythms.closes[0])) / 2)


SWING = Style(
    "Swing", _LILTING, "1-3-5->-", "x..x....x-...x..", band.PIANO,
    ((band.CYMBAL, "x.Xxx.Xx"), (band.BRUSH, "..X...X.")), swing=0.64,
)  # fmt: skip
HOT_CLUB = Style(
    "Hot Jazz", _LILTING, "1-..5-..", "x.x.x.x.", band.GUITAR, ((band.BRUSH, "x.X.x.X."),), swing=0.62
)
BALLAD = Style(
    "Ballad", _SINGING, "1---5-->", "a-b-c-b-", band.ELECTRIC_PIANO, ((band.BRUSH, "..x...x."),), reverb=0.3
)
SLOW_DANCE = Style(
    "Doo-Wop", _SINGING, "1--13-5-", "x-xxx-xx", band.PIANO,
    ((band.KICK, "X..xX..."), (band.RIM, "..X...X."), (band.CYMBAL, "x.xxx.xx")), swing=0.66, reverb=0.28,
)  # fmt: skip
WALTZ = Style(
    "Waltz", _IN_THREE, "1--...5--...", "..x.x.", band.PIANO, ((band.BRUSH, "..x.x."),), reverb=0.26
)
LULLABY = Style("Lullaby", _IN_THREE, "1-----", "abcdcb", band.HARP, (), reverb=0.34)
BOSSA = Style(
    "Bossa Nova", _LILTING, "1--15--5", "x-.x-.x-..x-.x-.", band.GUITAR,
    ((band.SHAKER, "XxxxXxxx"), (band.RIM, "x..x..x...x..x..")),
)  # fmt: skip
TRAIL = Style(
    "Country", _SINGING, "1-..5-..1-..5->-", "..x-..xx", band.GUITAR,
    ((band.BLOCK, "x..xx..x"), (band.BRUSH, "..X...X.")), swing=0.6,
)  # fmt: skip
PORCH = Style("Folk", _SINGING, "1-..5-..", "acdacdbd", band.BANJO, ((band.SHAKER, "x.Xxx.Xx"),), reverb=0.15)
SHUFFLE = Style(
    "Blues", _LILTING, "1-3-5-6-", ".x.x.x.x", band.PIANO,
    ((band.KICK, "X...X..."), (band.SNARE, "..X...X."), (band.CYMBAL, "XxXxXxXx")), swing=0.66, reverb=0.15,
)  # fmt: skip
RUMBA = Style(
    "Rumba", _SINGING, "1--3--5-", ".xx.x.x.", band.MARIMBA,
    ((band.SHAKER, "XxxxXxXx"), (band.BLOCK, "x..x..x...x.x...")),
)  # fmt: skip
