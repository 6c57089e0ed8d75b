"""FFmpeg's filters and resampler, on arrays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

import av
import numpy as np
from numpy.typing import NDArray

from skywave._records.programme import SAMPLE_RATE

Samples = NDArray[np.float32]
"""Mono, with full scale at 1, and at SAMPLE_RATE unless a rate goes with them."""

_CHUNK = 1 << 16


def apply_filters(samples: Samples, chain: Sequence[str], rate: int = SAMPLE_RATE) -> Samples:
    """Run filters written as FFmpeg takes them, such as "highpass=f=100". The result is at SAMPLE_RATE."""
    if not len(samples):
        return samples
    graph = av.filter.Graph()
    with suppress(AttributeError):  # The last PyAV for older Macs cannot be told.
        graph.threads = 1
    source = graph.add_abuffer(sample_rate=rate, format="fltp", layout="mono", time_base=Fraction(1, rate))
    steps = [*chain, f"aformat=sample_fmts=fltp:sample_rates={SAMPLE_RATE}", "abuffersink"]
    graph.link_nodes(source, *(graph.add(*step.split("=", 1)) for step in steps)).configure()
    result = np.empty(len(samples) * SAMPLE_RATE // rate + _CHUNK, np.float32)
    length = 0
    for frame in _frames(samples, rate):
        graph.push(frame)
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                piece = graph.pull().to_ndarray()[0]
                result[length : length + len(piece)] = piece
                length += len(piece)
    return result[:length]


def _frames(samples: Samples, rate: int) -> Iterator[av.AudioFrame | None]:
    """Small pieces, so that a long recording is not copied whole at every step, and then the end mark."""
    for start in range(0, len(samples), _CHUNK):
        piece = np.ascontiguousarray(samples[None, start : start + _CHUNK], np.float32)
        frame = av.AudioFrame.from_ndarray(piece, "fltp", "mono")
        frame.sample_rate, frame.pts = rate, start
        yield frame
    yield None


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def ramp(start: float, end: float, samples: int) -> Samples:
    return np.linspace(start, end, samples, dtype=np.float32)
