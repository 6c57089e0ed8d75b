"""Bringing speech and music to one tone and one loudness."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from skywave._audio.codec import Pcm
from skywave._audio.filters import Samples, apply_filters, ramp
from skywave._records.programme import SAMPLE_RATE
from skywave._records.voice import Colour

TARGET_LUFS = -16.0
CEILING = 0.75
"""The highest peak. The rest is left for the codec's overshoot."""

# A small speaker turns deep bass into rattle, and a little presence carries words across a room.
SMALL_SPEAKER = ("highpass=f=95", "equalizer=f=2800:t=q:w=0.8:g=2")
_BANDS: dict[Colour, tuple[str, ...]] = {
    "am": ("highpass=f=260", "equalizer=f=1500:t=q:w=0.9:g=3", "lowpass=f=4500", "lowpass=f=4500"),
    "telephone": (*["highpass=f=320"] * 3, "equalizer=f=1800:t=q:w=1:g=5", *["lowpass=f=3400"] * 4),
}
_K_WEIGHTING = ("highshelf=f=1500:t=q:w=0.707:g=4", "highpass=f=38:t=q:w=0.5")

# Levels are worked out for frames of 4 ms, and only the final gain for every sample.
_FRAME = 128
_FRAMES_A_SECOND = SAMPLE_RATE // _FRAME
_LIMITER_FRAMES = 4
_SILENT_BELOW_LOUDNESS_DB = 30
_LONGEST_PAUSE_FRAMES = _FRAMES_A_SECOND
_NOTHING_LUFS = -70.0


def master(samples: Samples, rate: int = SAMPLE_RATE, colour: Colour = "clean") -> Samples:
    """Toned, trimmed, levelled and limited, starting and ending at zero. Silence comes back empty."""
    toned = apply_filters(samples, SMALL_SPEAKER, rate)
    if colour in _BANDS:
        toned = _coloured(toned, _BANDS[colour])
    frames = _framed(toned)
    power = _weighted_power(frames)
    if _loudness(power) <= _NOTHING_LUFS:
        return toned[:0]
    kept = _sounding(frames, _loudness(power))
    frames, power = frames[kept], power[kept]
    gain = _levelling_gain(np.abs(frames).max(axis=1), power)
    # Closing the gain at each cut keeps it from clicking.
    gain[[0, -1]] = gain[np.flatnonzero(np.diff(kept) > 1) + 1] = 0
    return _apply_gain(frames, gain)


def limit(samples: Samples) -> Samples:
    frames = _framed(samples)
    return _apply_gain(frames, _limited(np.abs(frames).max(axis=1), 1))[: len(samples)]


def to_pcm(samples: Samples) -> Pcm:
    pcm: Pcm = np.rint(samples * 32767).astype(np.int16)
    return pcm


def _coloured(samples: Samples, band: tuple[str, ...]) -> Samples:
    """A narrow band, driven a little too hard."""
    drive = 1.6 / max(float(np.abs(samples).max(initial=0)), 1e-3)
    return apply_filters(np.tanh(samples * np.float32(drive)), band)


def _framed(samples: Samples) -> Samples:
    return np.pad(samples, (0, _FRAME - len(samples) % _FRAME)).reshape(-1, _FRAME)


def _power(frames: Samples) -> NDArray[np.float64]:
    power: NDArray[np.float64] = np.einsum("ij,ij->i", frames, frames).astype(np.float64) / _FRAME
    return power


def _weighted_power(frames: Samples) -> NDArray[np.float64]:
    return _power(apply_filters(frames.ravel(), _K_WEIGHTING).reshape(frames.shape))


def _loudness(power: NDArray[np.float64]) -> float:
    """Integrated loudness as ITU-R BS.1770 gates it: windows of 400 ms, one every 100 ms."""
    width = min(len(power), _FRAMES_A_SECOND * 4 // 10)
    windows = sliding_window_view(power, width)[:: _FRAMES_A_SECOND // 10].mean(axis=1)
    windows = windows[windows > 10 ** ((_NOTHING_LUFS + 0.691) / 10)]
    if not len(windows):
        return _NOTHING_LUFS
    return float(10 * np.log10(windows[windows > windows.mean() / 10].mean()) - 0.691)


def _sounding(frames: Samples, loudness: float) -> NDArray[np.intp]:
    """The frames to keep: none of the silence at either end, and a second at most of any within."""
    audible = _power(frames) > 10 ** ((loudness - _SILENT_BELOW_LOUDNESS_DB) / 10)
    heard = np.flatnonzero(audible)
    if not len(heard):
        return np.arange(len(frames))
    reach = _LONGEST_PAUSE_FRAMES // 2
    near_sound = np.convolve(audible, np.ones(2 * reach + 1))[reach:-reach] > 0
    # Soft consonants and the ends of notes lie just outside what counts as sound.
    near_sound[: max(0, heard[0] - 8)] = near_sound[heard[-1] + 16 :] = False
    return np.flatnonzero(near_sound)


def _levelling_gain(peaks: Samples, power: NDArray[np.float64]) -> NDArray[np.float64]:
    """Limiting takes some loudness away, so the gain is found in a few rounds."""
    level, gain = 1.0, np.ones(len(power) + 1)
    for attempt in range(6):
        shortfall = TARGET_LUFS - _loudness(power * gain[:-1] * gain[1:])
        if attempt and abs(shortfall) < 0.1:
            break
        # Past a point, a spiky recording would get no louder and only its hiss would rise.
        level *= 10 ** (min(shortfall, 3 if attempt else 60) / 20)
        gain = _limited(peaks, level)
    return gain


def _limited(peaks: Samples, level: float) -> NDArray[np.float64]:
    """The gain at each edge of a frame: `level`, dipping smoothly around any peak that would be too high."""
    allowed = np.minimum(level, CEILING / np.maximum(peaks.astype(np.float64), 1e-9))
    reach = _LIMITER_FRAMES
    padded = np.pad(allowed, 2 * reach + 1, mode="edge")
    held = np.minimum.reduce([padded[n : len(padded) - 2 * reach - 1 + n] for n in range(2 * reach + 2)])
    return np.convolve(held, np.full(2 * reach + 1, 1 / (2 * reach + 1)), mode="valid")


def _apply_gain(frames: Samples, gain: NDArray[np.float64]) -> Samples:
    edges = gain.astype(np.float32)[:, None]
    shaped: Samples = np.diff(edges, axis=0) * ramp(0, 1, _FRAME)
    shaped += edges[:-1]
    shaped *= frames
    return shaped.ravel()
