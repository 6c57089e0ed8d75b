"""FFmpeg's filters and resampler, on arrays."""

from collections.abc import Sequence
from fractions import Fraction

import av
import numpy as np
from numpy.typing import NDArray

from skywave._records.programme import SAMPLE_RATE

Samples = NDArray[np.float32]
"""Mono, with full scale at 1, and at SAMPLE_RATE unless a rate goes with them."""


def apply_filters(samples: Samples, chain: Sequence[str], rate: int = SAMPLE_RATE) -> Samples:
    """Run filters written as FFmpeg takes them, such as "highpass=f=100". The result is at SAMPLE_RATE."""
    if not len(samples):
        return samples
    graph = av.filter.Graph()
    graph.threads = 1
    source = graph.add_abuffer(sample_rate=rate, format="fltp", layout="mono", time_base=Fraction(1, rate))
    steps = [*chain, f"aformat=sample_fmts=fltp:sample_rates={SAMPLE_RATE}", "abuffersink"]
    graph.link_nodes(source, *(graph.add(*step.split("=", 1)) for step in steps)).configure()
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples[None], np.float32), "fltp", "mono")
    frame.sample_rate, frame.pts = rate, 0
    graph.push(frame)
    graph.push(None)
    pieces = [samples[:0]]
    while True:
        try:
            pieces.append(graph.pull().to_ndarray()[0])
        except av.EOFError:
            return np.concatenate(pieces, dtype=np.float32)


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def ramp(start: float, end: float, samples: int) -> Samples:
    return np.linspace(start, end, samples, dtype=np.float32)
