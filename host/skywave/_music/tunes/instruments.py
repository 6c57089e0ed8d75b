"""The band. Each instrument makes one long tone for a pitch, which is then cut to each note's length."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from skywave._audio.filters import Samples, apply_filters
from skywave._records.programme import SAMPLE_RATE

_TIME = np.arange(4 * SAMPLE_RATE, dtype=np.float32) / SAMPLE_RATE
_HIGHEST_HERTZ = 7500
_TABLE_SIZE = 4096


@dataclass(frozen=True)
class Struck:
    """Partials that die away, the higher ones sooner."""

    levels: tuple[float, ...]
    ring_seconds: float
    damping: float
    ratios: tuple[float, ...] = ()
    """With none, the partials are a string's."""
    tremolo: float = 0
    release_seconds: float = 0.09

    def tone(self, hertz: float) -> Samples:
        ring = self.ring_seconds * (262 / hertz) ** 0.35
        time = _TIME[: round(8 * ring * SAMPLE_RATE)]
        tone: Samples = np.zeros_like(time)
        ratios = self.ratios or [n * (1 + 0.0001 * n * n) for n in range(1, len(self.levels) + 1)]
        for ratio, level in zip(ratios, self.levels, strict=True):
            if hertz * ratio < _HIGHEST_HERTZ:
                seconds = ring / (1 + self.damping * (ratio - 1))
                span = time[: round(8 * seconds * SAMPLE_RATE)]
                # A quick first decay and a long after-sound, as real strings and bars have.
                decay = 0.55 * np.exp(span * (-4 / seconds)) + 0.45 * np.exp(span * (-1 / seconds))
                tone[: len(span)] += level * decay * np.sin(span * (2 * np.pi * hertz * ratio))
        tone *= np.minimum(time / 0.004, 1) * (1 - self.tremolo * np.sin(time * 15) ** 2)
        return tone


@dataclass(frozen=True)
class Blown:
    """A held tone that brightens as it speaks, with a vibrato that comes in late."""

    levels: tuple[float, ...]
    attack_seconds: float
    vibrato: float
    players: tuple[float, ...] = (1.0,)
    """The tuning of each, where several play in unison."""
    release_seconds: float = 0.08

    def tone(self, hertz: float) -> Samples:
        angle = np.arange(_TABLE_SIZE, dtype=np.float32) * np.float32(2 * np.pi / _TABLE_SIZE)
        partials = [(n, level) for n, level in enumerate(self.levels, 1) if n * hertz < _HIGHEST_HERTZ]
        bright = np.sum([level * np.sin(n * angle + n * n) for n, level in partials], axis=0)
        dark = np.sum([level / n * np.sin(n * angle + n * n) for n, level in partials], axis=0)
        swell = 1 - np.exp(_TIME * (-3 / self.attack_seconds))
        brightness = swell**2 * (0.65 + 0.35 * np.exp(-_TIME))
        depth = self.vibrato * np.clip((_TIME - 0.15) / 0.4, 0, 1)
        tone = np.zeros_like(_TIME)
        for number, tuning in enumerate(self.players):
            waver = np.sin(_TIME * (33 + 2.3 * number))
            cycles = np.cumsum(1 + depth * waver, dtype=np.float64) * (hertz * tuning / SAMPLE_RATE)
            place = (cycles * _TABLE_SIZE).astype(np.int64) % _TABLE_SIZE
            wave = dark[place] + brightness * (bright - dark)[place]
            tone += wave * (1 + 12 * depth * waver) * 0.55**number
        shaped: Samples = tone * swell * (0.7 + 0.3 * np.exp(-_TIME / 0.8))
        return shaped


@dataclass(frozen=True)
class Drum:
    """Filtered noise, with a thump or a knock under it. It has no pitch."""

    band: tuple[int, int]
    ring_seconds: float
    attack_seconds: float = 0.002
    knock_hertz: float = 0
    release_seconds: float = 0.1

    def tone(self, hertz: float) -> Samples:
        time = _TIME[: round(8 * self.ring_seconds * SAMPLE_RATE)]
        noise = np.random.default_rng(round(hertz)).standard_normal(len(time), np.float32)
        low, high = self.band
        sound = apply_filters(noise, [f"highpass=f={low}", f"lowpass=f={high}", f"lowpass=f={high}"])
        if self.knock_hertz:
            sound += np.sin(2 * np.pi * self.knock_hertz * (time + 0.006 * (1 - np.exp(-time / 0.015))))
        return sound * np.minimum(time / self.attack_seconds, 1) * np.exp(-time / self.ring_seconds)


Instrument = Struck | Blown | Drum

PIANO = Struck((1, 0.6, 0.34, 0.24, 0.14, 0.1, 0.04, 0.03, 0.02), 1.3, 0.3)
ELECTRIC_PIANO = Struck((1, 0.55, 0.3, 0.18, 0.1, 0.12), 1.4, 0.3, (1, 2, 3, 4, 5, 7), tremolo=0.15)
GUITAR = Struck((1, 0.8, 0.5, 0.26, 0.06, 0.11, 0.1, 0.06, 0.03), 0.95, 0.45)
BANJO = Struck((0.7, 0.9, 0.8, 0.5, 0.4, 0.26, 0.12, 0.12, 0.08, 0.05), 0.4, 0.2)
HARP = Struck((1, 0.6, 0.35, 0.16, 0.1, 0.05), 1.0, 0.45, release_seconds=0.3)
VIBRAPHONE = Struck((1, 0.25, 0.04), 1.7, 0.8, (1, 4, 10), tremolo=0.3, release_seconds=0.22)
MARIMBA = Struck((1, 0.45, 0.12), 0.6, 0.6, (1, 4, 9.9), release_seconds=0.25)
CELESTA = Struck((1, 0.2, 0.12, 0.04), 1.3, 0.6, (1, 2, 4, 6), release_seconds=0.3)
# Rich in overtones, since a small speaker leaves the ear to infer the fundamental.
BASS = Struck((1, 0.9, 0.5, 0.25, 0.12, 0.05), 0.6, 0.35, release_seconds=0.06)
CLARINET = Blown((1, 0.05, 0.5, 0.06, 0.24, 0.04, 0.08, 0.02, 0.02), 0.05, 0.002)
FLUTE = Blown((1, 0.32, 0.12, 0.04, 0.015), 0.08, 0.004)
HORN = Blown((1, 0.75, 0.5, 0.28, 0.14, 0.07, 0.03), 0.06, 0.003)
ACCORDION = Blown((1, 0.5, 0.45, 0.2, 0.18, 0.09, 0.06, 0.03), 0.05, 0, (1, 1.004))
ORGAN = Blown((1, 0.6, 0.45, 0.18, 0, 0.08, 0, 0.04), 0.02, 0.003)
STRINGS = Blown((1, 0.5, 0.3, 0.18, 0.1, 0.06, 0.03), 0.45, 0.003, (1, 1.003, 0.997), 0.3)
BRUSH = Drum((900, 5000), 0.06, 0.012)
CYMBAL = Drum((4500, 8000), 0.1)
SHAKER = Drum((3500, 7000), 0.025, 0.012)
RIM = Drum((900, 3500), 0.012, knock_hertz=620)
BLOCK = Drum((600, 1500), 0.018, knock_hertz=840)
KICK = Drum((80, 300), 0.05, knock_hertz=105)
SNARE = Drum((500, 5000), 0.05, knock_hertz=190)


@lru_cache(maxsize=256)
def tone_of(instrument: Instrument, pitch: int) -> Samples:
    """For a MIDI pitch. All are equally strong in their first third of a second."""
    tone = instrument.tone(440 * 2 ** ((pitch - 69) / 12)).astype(np.float32)
    third = SAMPLE_RATE // 3
    return tone / np.float32(np.sqrt(np.square(tone[:third]).sum() / third))
