"""Playing a tune's notes in a small room."""

import random
from functools import cache

import numpy as np
from numpy.typing import NDArray

from skywave._audio.filters import Samples, apply_filters, ramp
from skywave._music.tunes.arrangement import arrange
from skywave._music.tunes.catalogue import LAST_CHORD_SECONDS, Tune
from skywave._music.tunes.instruments import tone_of
from skywave._records.programme import SAMPLE_RATE

_SLOWING_BEATS = 6
_LOOSENESS_SECONDS = 0.006
_ROOM_RATE = 8000
_ROOM_SAMPLES = 1 << 13
_TRANSFORM_SAMPLES = 1 << 15


def perform(tune: Tune) -> Samples:
    notes = arrange(tune)
    last_beat = notes[-1].beat
    chance = random.Random(tune.title)

    def sample_at(beat: float) -> int:
        whole, part = divmod(beat, 1)
        swing = tune.style.swing
        swung = whole + (2 * part * swing if part < 0.5 else swing + (2 * part - 1) * (1 - swing))
        into_ending = min(max(0, swung - last_beat + _SLOWING_BEATS), _SLOWING_BEATS)
        return round((swung + 0.02 * into_ending**2) * 60 / tune.tempo * SAMPLE_RATE)

    mix = np.zeros(sample_at(last_beat) + round((LAST_CHORD_SECONDS + 1) * SAMPLE_RATE), np.float32)
    for note in notes:
        start = sample_at(note.beat) + round(chance.uniform(0, 2 * _LOOSENESS_SECONDS) * SAMPLE_RATE)
        release = _release(note.instrument.release_seconds)
        length = sample_at(note.beat + note.beats) - sample_at(note.beat) + len(release)
        sound = tone_of(note.instrument, note.pitch)[: min(length, len(mix) - start)] * np.float32(
            note.level / 10
        )
        sound[-len(release) :] *= release[-len(sound) :]
        mix[start : start + len(sound)] += sound
    return mix + np.float32(tune.style.reverb) * _echoes(mix)


@cache
def _release(seconds: float) -> Samples:
    return ramp(1, 0, round(seconds * SAMPLE_RATE)) ** 2


@cache
def _room() -> NDArray[np.complex64]:
    """The spectrum of a room's answer to a click: dull noise that dies away in about a second."""
    time = np.arange(_ROOM_SAMPLES, dtype=np.float32) / _ROOM_RATE
    noise = np.random.default_rng(0).standard_normal(_ROOM_SAMPLES, np.float32)
    answer = noise * np.exp(-6 * time) * (time > 0.02)
    hertz = np.fft.rfftfreq(_TRANSFORM_SAMPLES, 1 / _ROOM_RATE)
    band = np.interp(hertz, [150, 400, 2200, 3600], [0, 1, 1, 0])
    return np.asarray(np.fft.rfft(answer, _TRANSFORM_SAMPLES) * band / np.linalg.norm(answer), np.complex64)


def _echoes(mix: Samples) -> Samples:
    """Worked out at a quarter of the rate, since a room gives back little treble."""
    step = SAMPLE_RATE // _ROOM_RATE
    dry = mix[: len(mix) // step * step].reshape(-1, step) @ np.full(step, 1 / step, np.float32)
    wet = np.zeros(len(dry) + _TRANSFORM_SAMPLES, np.float32)
    hop = _TRANSFORM_SAMPLES - _ROOM_SAMPLES
    for start in range(0, len(dry), hop):
        spectrum = np.fft.rfft(dry[start : start + hop], _TRANSFORM_SAMPLES)
        wet[start : start + _TRANSFORM_SAMPLES] += np.fft.irfft(spectrum * _room())
    return apply_filters(wet, [], _ROOM_RATE)[: len(mix)]
