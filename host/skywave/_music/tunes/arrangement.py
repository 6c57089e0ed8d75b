"""From a tune to every note that the band plays."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from skywave._music.tunes import instruments as band
from skywave._music.tunes.catalogue import INTRO_BARS, JINGLE, LAST_CHORD_SECONDS, TAG_BARS, Tune
from skywave._music.tunes.harmony import Bar, Chord, bars_of, chord_at
from skywave._music.tunes.instruments import Instrument
from skywave._music.tunes.melody import Setting, Sung, compose

# As MIDI pitches. The melody stays above the chords, and the bass where a small speaker can hint at it.
_MELODY_MIDDLE, _CHORDS_LOWEST, _BASS_LOWEST = 73, 53, 41
_LEAD, _HARMONY, _CHORD, _PAD, _BASS, _DRUM = 1.0, 0.42, 0.33, 0.13, 0.72, 0.075
_JINGLE_BARS = "I6 ii7,V7 I6"
_JINGLE_MELODY = (
    (0, 0.5, 7), (0.5, 0.5, 9), (1, 1, 12), (2, 1.5, 16),
    (4, 1, 14), (5, 0.5, 9), (5.5, 0.5, 12), (6, 1, 11), (7, 1, 14), (8, 2, 12),
)  # fmt: skip


@dataclass(frozen=True)
class Note:
    instrument: Instrument
    beat: float
    beats: float
    pitch: int
    level: float


def arrange(tune: Tune) -> list[Note]:
    """The last notes are the final chord, all on one beat."""
    return _Arranger(tune).jingle() if tune == JINGLE else _Arranger(tune).song()


class _Arranger:
    def __init__(self, tune: Tune) -> None:
        self._tune = tune
        self._meter = tune.style.beats_in_bar
        self._chance = random.Random(tune.title)
        self._notes: list[Note] = []
        self._beat = 0

    def song(self) -> list[Note]:
        tune, rhythms = self._tune, self._tune.style.rhythms
        verse = bars_of(tune.changes.verses[tune.verse])
        bridge = bars_of(self._chance.choice(tune.changes.bridges))
        motifs = self._chance.sample(rhythms.motifs, 4)
        melodies = {
            "A": compose(self._setting(verse, 0), motifs[:2], rhythms.closes, self._chance),
            "B": compose(self._setting(bridge, 2), motifs[2:], rhythms.closes, self._chance),
        }
        last_line = self._from_bar(melodies["A"], len(verse) - TAG_BARS)
        # No melody at first, which leaves room for a DJ to talk.
        self._accompany([*verse[: INTRO_BARS - 1], *bars_of("V7")], drums=0.6)
        for number, part in enumerate(tune.form):
            bars, is_last = verse if part in "Aa" else bridge, number == len(tune.form) - 1
            if part.islower():
                solo = self._chance.sample(rhythms.solos, 2)
                self._sing(compose(self._setting(bars, -1), solo, rhythms.closes, self._chance), tune.second)
            else:
                self._sing(melodies[part], tune.second if part == "B" and number < 4 else tune.lead)
            if part == "A" and (number == 3 or is_last):
                self._harmonise(melodies[part])
            if part == "B" or number == 1 or is_last:
                self._pad(bars)
            self._accompany(bars, drums=1 if number else 0.7)
        self._harmonise(last_line[:-1])
        return self._finish(verse[-TAG_BARS:], last_line)

    def jingle(self) -> list[Note]:
        bars = bars_of(_JINGLE_BARS)
        melody = [
            Sung(at, beats, pitch, chord_at(bars, at, self._meter)) for at, beats, pitch in _JINGLE_MELODY
        ]
        self._harmonise(melody)
        return self._finish(bars, melody)

    def _setting(self, bars: list[Bar], lift: int) -> Setting:
        return Setting(bars, self._meter, self._tune.changes.key, _MELODY_MIDDLE + lift - self._tune.keynote)

    def _from_bar(self, melody: list[Sung], bar: int) -> list[Sung]:
        start = bar * self._meter
        return [replace(note, beat=note.beat - start) for note in melody if note.beat >= start]

    def _finish(self, bars: list[Bar], melody: list[Sung]) -> list[Note]:
        """The last line once more, ending on a held chord."""
        held = LAST_CHORD_SECONDS * self._tune.tempo / 60
        self._sing([*melody[:-1], replace(melody[-1], beats=held * 0.7)], self._tune.lead)
        self._pad(bars[:-1])
        self._accompany(bars[:-1], drums=0.8)
        home = bars[-1][0]
        self._add(band.BASS, 0, held, self._place(home.tones[0], _BASS_LOWEST), _BASS)
        for pitch in self._voicing(home):
            self._add(self._tune.style.accompanist, 0, held, pitch, _CHORD)
            self._add(band.STRINGS, 0, held * 0.7, pitch, _PAD)
        return self._notes

    def _add(self, instrument: Instrument, beat: float, beats: float, pitch: int, level: float) -> None:
        touch = self._chance.uniform(0.9, 1.05) * (0.88 if beat % 1 else 1)
        self._notes.append(Note(instrument, self._beat + beat, beats, pitch, level * touch))

    def _sing(self, melody: list[Sung], instrument: Instrument) -> None:
        # A struck note dies away, so it has to start stronger than a held one.
        level = _LEAD * (1.15 if isinstance(instrument, band.Struck) else 0.85)
        for note in melody:
            self._add(instrument, note.beat, note.beats * 0.94, self._tune.keynote + note.pitch, level)

    def _harmonise(self, melody: list[Sung]) -> None:
        """A third or a sixth below, where the chord has one."""
        for note in melody:
            chord = note.chord
            fits = chord.tones if note.pitch % 12 in chord.tones else chord.scale_in(self._tune.changes.key)
            if drop := next((drop for drop in (3, 4, 8, 9, 5) if (note.pitch - drop) % 12 in fits), None):
                pitch = self._tune.keynote + note.pitch - drop
                self._add(self._tune.second, note.beat, note.beats * 0.94, pitch, _HARMONY)

    def _pad(self, bars: list[Bar]) -> None:
        for number, bar in enumerate(bars):
            for half, chord in enumerate(bar):
                for pitch in self._voicing(chord):
                    self._add(
                        band.STRINGS, number * self._meter + 2 * half, self._meter / len(bar), pitch, _PAD
                    )

    def _accompany(self, bars: list[Bar], drums: float) -> None:
        """Plays the rhythm section's part, and moves on to the end of these bars."""
        style = self._tune.style
        for beat, beats, sign in self._strokes(style.bass, len(bars)):
            self._add(band.BASS, beat, beats * 0.92, self._bass_pitch(bars, beat, sign), _BASS)
        for beat, beats, sign in self._strokes(style.chords, len(bars)):
            voicing = self._voicing(chord_at(bars, beat, self._meter))
            if sign == "x":
                for string, pitch in enumerate(voicing):
                    self._add(style.accompanist, beat + 0.012 * string, beats, pitch, _CHORD)
            else:
                until_change = 2 if len(bars[int(beat // self._meter)]) > 1 else self._meter
                rings = min(2, until_change - beat % until_change)
                self._add(
                    style.accompanist,
                    beat,
                    rings,
                    [*voicing, voicing[0] + 12]["abcd".index(sign)],
                    _CHORD * 1.25,
                )
        for drum, pattern in style.drums:
            for beat, _, sign in self._strokes(pattern, len(bars)):
                weight = drums * (1 if sign == "X" else 0.6) * (2 if drum in (band.KICK, band.SNARE) else 1)
                self._add(drum, beat, 1, self._chance.randrange(60, 63), _DRUM * weight)
        self._beat += len(bars) * self._meter

    def _strokes(self, pattern: str, bars: int) -> Iterator[tuple[float, float, str]]:
        for stroke in re.finditer(r"[^.-]-*", (pattern * bars)[: 2 * self._meter * bars]):
            yield stroke.start() / 2, len(stroke[0]) / 2, stroke[0][0]

    def _bass_pitch(self, bars: list[Bar], beat: float, sign: str) -> int:
        chord = chord_at(bars, beat, self._meter)
        root = self._place(chord.tones[0], _BASS_LOWEST)
        if beat % 2 == 0 and beat and chord != chord_at(bars, beat - 0.5, self._meter) and self._meter == 4:
            return root
        if sign == ">":
            following = bars[(int(beat // self._meter) + 1) % len(bars)][0]
            target = self._place(following.tones[0], _BASS_LOWEST)
            near = (self._place(tone, target - 5) for tone in chord.tones[:3])
            return min((pitch for pitch in near if pitch != target), key=lambda pitch: abs(pitch - target))
        if sign == "6" and (chord.tones[0] + 9) % 12 in chord.scale_in(self._tune.changes.key):
            return root + 9
        return self._place(
            chord.tones[{"1": 0, "3": 1}.get(sign, 2)], root if root < 48 or sign == "3" else root - 7
        )

    def _voicing(self, chord: Chord) -> list[int]:
        """Three notes within one fixed octave, so that each moves little from chord to chord."""
        tones = chord.tones[-3:] if len(chord.tones) > 3 else chord.tones
        return sorted(self._place(tone, _CHORDS_LOWEST) for tone in tones)

    def _place(self, tone: int, lowest: int) -> int:
        return lowest + (self._tune.keynote + tone - lowest) % 12
