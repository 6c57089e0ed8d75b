"""Melodies that grow from a two-bar motif, bent as little as possible to fit the chords."""

import random
from dataclasses import dataclass
from itertools import accumulate, pairwise

from skywave._music.tunes.harmony import Bar, Chord, chord_at

Rhythm = tuple[float, ...]
"""Two bars of note lengths in beats. A negative length is a rest."""

# Phrase by phrase: which motif, and how many semitones above the middle of the range it lies.
# 0 is the main motif, 1 its answer, 2 a contrast, and 3 the close.
_PLANS = {
    8: (
        ((0, 0), (1, 0), (0, 0), (3, -1)),
        ((0, -1), (0, 2), (2, 4), (3, -1)),
        ((0, 0), (1, 1), (0, 4), (3, 0)),
        ((0, 2), (0, 0), (2, 3), (3, -1)),
    ),
    12: (((0, 0), (1, -1), (0, 0), (1, -1), (2, 4), (3, -1)),),
}
# Runs, arches, turns and broken chords, as steps in semitones.
_GESTURES = (
    (2, 2), (-2, -2), (2, 2, 2), (-2, -2, -2), (2, -2), (-2, 2), (4, 3), (-3, -4), (0, 2), (0, -2),
    (5, -2, -2), (8, -2, -2), (-4, 2, 2), (3, -2), (2, 3), (-2, -3),
)  # fmt: skip
_REACH = 9


@dataclass(frozen=True)
class Sung:
    beat: float
    beats: float
    pitch: int
    chord: Chord


@dataclass(frozen=True)
class Setting:
    bars: list[Bar]
    beats_in_bar: int
    key: tuple[int, ...]
    middle: int
    """Of the melody's range."""


@dataclass(frozen=True)
class _Wish:
    beat: float
    beats: float
    chord: Chord
    pitch: float
    step: int | None
    """From the note before, within a phrase."""


def compose(
    setting: Setting, rhythms: list[Rhythm], closes: tuple[Rhythm, ...], chance: random.Random
) -> list[Sung]:
    """The first two rhythms are the motif's and the contrast's."""
    answer, close = chance.choice(closes), chance.choice(closes)
    motifs = [(rhythm, _steps(rhythm, chance)) for rhythm in (rhythms[0], answer, rhythms[1], close)]
    wishes = []
    for number, (which, height) in enumerate(chance.choice(_PLANS[len(setting.bars)])):
        rhythm, steps = motifs[which]
        starts = accumulate(map(abs, rhythm), initial=2.0 * number * setting.beats_in_bar)
        notes = [(start, length) for start, length in zip(starts, rhythm, strict=False) if length > 0]
        shape = list(accumulate(steps, initial=0))
        lift = setting.middle + height - sum(shape) / len(shape)
        for (beat, beats), level, step in zip(notes, shape, [None, *steps], strict=True):
            # A long note that comes in just before a beat belongs to that beat's chord.
            heard_at = beat + 0.5 if beat % 1 and beats >= 1 else beat
            chord = chord_at(setting.bars, heard_at, setting.beats_in_bar)
            wishes.append(_Wish(beat, beats, chord, level + lift, step))
    pitches = _best_pitches(wishes, setting)
    return [Sung(w.beat, w.beats, pitch, w.chord) for w, pitch in zip(wishes, pitches, strict=True)]


def _steps(rhythm: Rhythm, chance: random.Random) -> list[int]:
    count = sum(length > 0 for length in rhythm) - 1
    while True:
        steps = [step for gesture in chance.choices(_GESTURES, k=count) for step in gesture][:count]
        shape = list(accumulate(steps, initial=0))
        if min(count + 1, 5) <= max(shape) - min(shape) <= 10:
            return steps


def _best_pitches(wishes: list[_Wish], setting: Setting) -> list[int]:
    """The cheapest path through every note's choices."""
    first = wishes[0]
    paths = {pitch: (cost, [pitch]) for pitch, cost in _choices(first, setting, is_last=False).items()}
    for before, wish in pairwise(wishes):
        extended = {}
        for pitch, cost in _choices(wish, setting, is_last=wish is wishes[-1]).items():
            total, path = min(
                (so_far + _move_cost(path, pitch, before, wish), path) for so_far, path in paths.values()
            )
            extended[pitch] = (total + cost, [*path, pitch])
        paths = extended
    return min(paths.values())[1]


def _choices(wish: _Wish, setting: Setting, is_last: bool) -> dict[int, float]:
    """Stressed and long notes belong to the chord, and a section ends on its root."""
    is_stressed = wish.beat % setting.beats_in_bar in (0, setting.beats_in_bar / 2) or wish.beats > 1
    tones = wish.chord.tones
    allowed = tones[:1] if is_last else tones if is_stressed else wish.chord.scale_in(setting.key)
    return {
        pitch: 0.35 * abs(pitch - wish.pitch) + 0.6 * (pitch % 12 in tones[3:] and wish.beats > 1)
        for pitch in range(setting.middle - _REACH, setting.middle + _REACH + 1)
        if pitch % 12 in allowed
    }


def _move_cost(path: list[int], pitch: int, before: _Wish, wish: _Wish) -> float:
    step = pitch - path[-1]
    passes = pitch % 12 not in wish.chord.tones or path[-1] % 12 not in before.chord.tones
    cost = 8.0 * (passes and abs(step) not in (1, 2))
    cost += 5 * (abs(step) in (6, 10, 11) or abs(step) > 12)
    cost += 4 * (step == 0 and path[-2:] == [pitch, pitch])
    if wish.step is None:
        return cost + 0.3 * max(0, abs(step) - 4)
    goes_astray = (step > 0) - (step < 0) != (wish.step > 0) - (wish.step < 0)
    return cost + 0.5 * max(0, abs(step - wish.step) - 1) + 2 * goes_astray
