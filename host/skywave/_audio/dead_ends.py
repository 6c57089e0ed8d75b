"""Where a song really starts and stops: mastering trims silence, but not a long fade or a record's hiss."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from skywave._audio.codec import is_sound, read_clip
from skywave._audio.mastering import TARGET_LUFS
from skywave._records.programme import BLOCK_SAMPLES, Clip, blocks_in
from skywave._support.files import write_atomically

SEGUE_BLOCKS = blocks_in(0.4)
"""A song whose tail is left out fades over this much."""

# In dB below the station's loudness, and below the song's own level just before.
_FAINT_DB, _FADED_DB = 24, 12
_JUST_BEFORE_BLOCKS = blocks_in(10)
_SEARCHED_BLOCKS = blocks_in(60)
_LEAST_BLOCKS = blocks_in(0.25)
# A faint stretch that is longer is soft playing, unless it is as steady as hiss.
_MOST_BLOCKS = blocks_in(12)
_STEADY_DB = 2
_ATTACK_BLOCKS = 3

Ends = tuple[int, int]
"""The blocks to leave out at the head of a clip, and at its tail."""
_BY_DIGEST = TypeAdapter(dict[str, Ends])


class DeadEnds:
    """Each song's, measured once and kept in a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._known = _BY_DIGEST.validate_json(path.read_bytes())
        except (OSError, ValidationError):
            self._known = {}

    def unmeasured(self, clips: Iterable[Clip]) -> list[Clip]:
        return [clip for clip in clips if clip.digest not in self._known]

    def measure(self, folder: Path, clip: Clip) -> None:
        if is_sound(folder, clip):
            self._known[clip.digest] = dead_ends(folder, clip)

    def save(self) -> None:
        write_atomically(self._path, _BY_DIGEST.dump_json(dict(self._known)))

    def of(self, clip: Clip) -> Ends:
        head, tail = self._known.get(clip.digest, (0, 0))
        return (head, tail) if min(head, tail) >= 0 and head + tail < clip.blocks else (0, 0)


def dead_ends(folder: Path, clip: Clip) -> Ends:
    span = min(_SEARCHED_BLOCKS, clip.blocks // 3)
    if span < _LEAST_BLOCKS:
        return 0, 0
    opening, close = (_levels(folder, clip, first, span) for first in (0, clip.blocks - span))
    padded = np.pad(close, (_JUST_BEFORE_BLOCKS - 1, 0), mode="edge")
    just_before = np.percentile(sliding_window_view(padded, _JUST_BEFORE_BLOCKS), 90, axis=1)
    is_playing = close > np.maximum(-_FAINT_DB, np.minimum(just_before, 0) - _FADED_DB)
    head = _dead_blocks(opening, opening > -_FAINT_DB) - _ATTACK_BLOCKS
    tail = _dead_blocks(close[::-1], is_playing[::-1]) - SEGUE_BLOCKS
    return head if head >= _LEAST_BLOCKS else 0, tail if tail >= _LEAST_BLOCKS else 0


def _dead_blocks(levels: NDArray[np.float64], is_playing: NDArray[np.bool_]) -> int:
    """How many come before the first that is playing."""
    count = int(np.argmax(is_playing))
    if count <= _MOST_BLOCKS:
        return count
    low, high = np.percentile(levels[:count], [25, 60])
    return count if high - low < _STEADY_DB else 0


def _levels(folder: Path, clip: Clip, first: int, blocks: int) -> NDArray[np.float64]:
    """Each block's, in dB from the station's loudness. The median of five passes over a record's clicks."""
    samples = read_clip(folder, clip, first, blocks).astype(np.float32).reshape(-1, BLOCK_SAMPLES) / 32768
    levels = 10 * np.log10(np.square(samples).mean(axis=1) + 1e-10) - TARGET_LUFS
    steadied: NDArray[np.float64] = np.median(sliding_window_view(np.pad(levels, 2, "edge"), 5), axis=1)
    return steadied
