"""The tunes themselves. Scripts name them by id, so a tune is never renamed or taken out."""

import re
from dataclasses import dataclass
from functools import cache

from skywave._music.tunes import instruments as band
from skywave._music.tunes import styles
from skywave._music.tunes.harmony import DOO_WOP, FOLK, MOONLIT, STANDARD, TWELVE_BAR, Changes
from skywave._music.tunes.instruments import Instrument
from skywave._packs.tunes import tune_names
from skywave._records.song import Song
from skywave._station.settings.genres import Genre

TUNES_EDITION = 3
"""Raise it whenever the tunes should sound different, so that cached ones are made again."""

INTRO_BARS = TAG_BARS = 4
LAST_CHORD_SECONDS = 3.0

# A is the verse and B the bridge. In lower case, the second player takes a solo over their chords.
_FORMS = ("AABA", "AABaA", "AABAaA", "AABAaBA", "AABAaaBA", "AABAaabaBA", "AABAaabaAABA")
_KEYS = {"C": 60, "D": 62, "Eb": 63, "E": 64, "F": 65, "G": 55, "Ab": 56, "A": 57, "Bb": 58}


@dataclass(frozen=True)
class Tune:
    title: str
    """A working title, which gives its id and seeds its composition. Each pack has the names on air."""
    style: styles.Style
    changes: Changes
    verse: int
    """Which of the changes' verses."""
    key: str
    tempo: int
    lead: Instrument
    second: Instrument

    @property
    def id(self) -> str:
        return "tune-" + re.sub(r"\W+", "-", self.title.lower())

    @property
    def keynote(self) -> int:
        return _KEYS[self.key]

    @property
    def form(self) -> str:
        """Lengths differ from tune to tune, which gives back-timing something to choose from."""
        wanted_seconds = 140 + 11 * (len(self.title) % 6)
        return min(_FORMS, key=lambda form: abs(self._seconds(form) - wanted_seconds))

    @property
    def seconds(self) -> int:
        return round(self._seconds(self.form))

    def _seconds(self, form: str) -> float:
        verse_bars = len(self.changes.verses[self.verse].split())
        bars = INTRO_BARS + sum(verse_bars if part in "Aa" else 8 for part in form) + TAG_BARS - 1
        return bars * self.style.beats_in_bar * 60 / self.tempo + LAST_CHORD_SECONDS


_ALL = (
    Tune("Second Cup of Coffee", styles.SWING, STANDARD, 0, "F", 132, band.CLARINET, band.VIBRAPHONE),
    Tune("Leave the Porch Light On", styles.BALLAD, STANDARD, 2, "Eb", 76, band.FLUTE, band.PIANO),
    Tune("A Waltz for Odd Socks", styles.WALTZ, FOLK, 3, "G", 138, band.ACCORDION, band.CLARINET),
    Tune("Slow Boat to Breakfast", styles.BOSSA, STANDARD, 1, "D", 124, band.FLUTE, band.ELECTRIC_PIANO),
    Tune("Long Way Round", styles.TRAIL, FOLK, 0, "E", 108, band.ACCORDION, band.GUITAR),
    Tune("Loose Floorboard Blues", styles.SHUFFLE, TWELVE_BAR, 0, "G", 112, band.ORGAN, band.GUITAR),
    Tune("Save Me the Last Slice", styles.SLOW_DANCE, DOO_WOP, 0, "C", 74, band.HORN, band.GUITAR),
    Tune("Bicycle Built for Trouble", styles.HOT_CLUB, STANDARD, 5, "G", 164, band.GUITAR, band.CLARINET),
    Tune("Moths at the Window", styles.LULLABY, FOLK, 4, "F", 96, band.CELESTA, band.FLUTE),
    Tune("Midnight Tangerine", styles.RUMBA, MOONLIT, 0, "D", 116, band.HORN, band.FLUTE),
    Tune("Biscuits on the Stove", styles.PORCH, FOLK, 1, "A", 120, band.FLUTE, band.GUITAR),
    Tune("Polish Your Shoes", styles.SWING, STANDARD, 3, "Bb", 146, band.HORN, band.PIANO),
    Tune("Letters I Never Sent", styles.BALLAD, MOONLIT, 1, "A", 80, band.PIANO, band.CLARINET),
    Tune("The Umbrella Waltz", styles.WALTZ, MOONLIT, 2, "E", 150, band.CLARINET, band.ACCORDION),
    Tune("Barefoot on Tuesday", styles.BOSSA, STANDARD, 4, "F", 134, band.VIBRAPHONE, band.HORN),
    Tune("My Mule Knows the Way", styles.TRAIL, FOLK, 3, "C", 122, band.GUITAR, band.FLUTE),
    Tune("Pocket Full of Buttons", styles.SHUFFLE, TWELVE_BAR, 1, "Bb", 134, band.HORN, band.PIANO),
    Tune("One More Time Around", styles.SLOW_DANCE, DOO_WOP, 1, "Ab", 82, band.VIBRAPHONE, band.ORGAN),
    Tune("The Cat Has Other Plans", styles.HOT_CLUB, MOONLIT, 0, "A", 152, band.CLARINET, band.GUITAR),
    Tune("Counting Chimneys", styles.LULLABY, FOLK, 2, "D", 104, band.FLUTE, band.CELESTA),
    Tune("Two Left Feet in Love", styles.RUMBA, DOO_WOP, 2, "Eb", 124, band.FLUTE, band.GUITAR),
    Tune("Home Before the Soup Gets Cold", styles.PORCH, FOLK, 2, "D", 110, band.ACCORDION, band.PIANO),
    Tune("Easy Does It, Darling", styles.SWING, STANDARD, 4, "Eb", 112, band.VIBRAPHONE, band.CLARINET),
    Tune("Goodnight to the Neighbours", styles.WALTZ, FOLK, 1, "Bb", 118, band.HORN, band.CELESTA),
)  # fmt: skip
TUNES = {tune.id: tune for tune in _ALL}

JINGLE = Tune("Station Jingle", styles.SWING, STANDARD, 0, "F", 138, band.VIBRAPHONE, band.HORN)


@cache
def tune_songs(genre: Genre) -> tuple[Song, ...]:
    """The same recordings under each pack's names."""
    return tuple(
        Song(id=tune.id, title=name.title, artist=name.artist, seconds=tune.seconds, genre=tune.style.genre)
        for tune, name in zip(_ALL, tune_names(genre), strict=True)
    )
