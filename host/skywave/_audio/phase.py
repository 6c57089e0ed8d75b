"""Stereo with one channel upside down, whose music would cancel out in mono."""

from collections.abc import Iterator
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

_WINDOW_SECONDS = 3
_MEASURED_FRAMES = 16
# Wide stereo strays a little below zero, and a window that is nearly silent shows nothing.
_OPPOSED, _AGREED = -0.5, 0.1


class PhaseMender:
    """It judges a few seconds at a time, since an album's file may have only one such song."""

    def __init__(self) -> None:
        self.is_turning = False

    def mended(self, frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
        window: list[av.AudioFrame] = []
        seconds = 0.0
        for frame in frames:
            window.append(frame)
            if (seconds := seconds + frame.samples / frame.sample_rate) >= _WINDOW_SECONDS:
                yield from self._judged(window)
                window, seconds = [], 0
        yield from self._judged(window)

    def _judged(self, window: list[av.AudioFrame]) -> Iterator[av.AudioFrame]:
        stereo = [frame for frame in window if _is_stereo(frame)]
        if stereo:
            measured = stereo[:: max(1, len(stereo) // _MEASURED_FRAMES)]
            agreement = _agreement(np.hstack([_sides(f, f.to_ndarray()) for f in measured], dtype=np.float64))
            self.is_turning = agreement < (_AGREED if self.is_turning else _OPPOSED)
        for frame in window:
            yield _turned(frame) if self.is_turning and _is_stereo(frame) else frame


def _is_stereo(frame: av.AudioFrame) -> bool:
    return frame.layout.nb_channels == 2 and frame.samples > 0


def _sides(frame: av.AudioFrame, samples: NDArray[Any]) -> NDArray[Any]:
    """A view with a row for each channel."""
    return samples if frame.format.is_planar else samples.reshape(-1, 2).T


def _agreement(sides: NDArray[np.float64]) -> float:
    """From 1, where the channels add up, to -1, where they cancel."""
    sides = np.nan_to_num(sides, posinf=0, neginf=0)
    left, right = sides - sides.mean(axis=1, keepdims=True)
    return float(2 * (left * right).sum() / (np.square(left).sum() + np.square(right).sum() or 1))


def _turned(frame: av.AudioFrame) -> av.AudioFrame:
    samples: NDArray[Any] = frame.to_ndarray().copy()
    right = _sides(frame, samples)[1]
    right[:] = -right if samples.dtype.kind == "f" else ~right  # The lowest integer has no negative.
    turned = av.AudioFrame.from_ndarray(samples, frame.format.name, frame.layout.name)
    turned.sample_rate = frame.sample_rate
    return turned
