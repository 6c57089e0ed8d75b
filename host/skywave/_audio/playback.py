"""A stretch of a channel as the radio would play it: as samples, or as an MP3 file."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from skywave._audio.codec import Pcm, blocks_for, is_stored, read_clip
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import BLOCK_SAMPLES, SAMPLE_RATE, Channel, HourLayout, Item, seconds_in
from skywave.errors import SkywaveError

MP3_BITS_PER_SECOND = 80_000
_QUICK_ENCODING = {"compression_level": "7"}


def render_stretch(clip_folder: Path, channel: Channel, start: float, seconds: float) -> Pcm:
    return np.concatenate([np.zeros(0, np.int16), *stream_stretch(clip_folder, channel, start, seconds)])


def stream_stretch(clip_folder: Path, channel: Channel, start: float, seconds: float) -> Iterator[Pcm]:
    """An item at a time, from `start` in seconds since 1970. Hours that are not voiced come as silence."""
    position = round(start * SAMPLE_RATE)
    end = position + round(seconds * SAMPLE_RATE)
    for layout in channel.hours:
        for item in layout.items if start - HOUR_SECONDS < layout.hour < start + seconds else ():
            top = layout.hour * SAMPLE_RATE + item.start_block * BLOCK_SAMPLES
            first, last = max(top, position), min(top + item.blocks * BLOCK_SAMPLES, end)
            if first < last:
                yield from _silence(first - position)
                yield _samples_of(clip_folder, item, first - top, last - top)
                position = last
    yield from _silence(end - position)


def stream_items(clip_folder: Path, items: Iterable[Item]) -> Iterator[Pcm]:
    """End to end, whatever their times."""
    return (_samples_of(clip_folder, item, 0, item.blocks * BLOCK_SAMPLES) for item in items)


def air_time(layout: HourLayout, item: Item) -> float:
    return layout.hour + seconds_in(item.start_block)


def write_mp3(pieces: Iterable[Pcm], file: BinaryIO, tags: Mapping[str, str] | None = None) -> None:
    """`tags` are FFmpeg's names, such as title and artist."""
    with av.open(file, "w", "mp3", container_options={"id3v2_version": "3"}) as container:
        container.metadata.update(tags or {})
        stream = container.add_stream(
            "libmp3lame", SAMPLE_RATE, _QUICK_ENCODING, layout="mono", bit_rate=MP3_BITS_PER_SECOND
        )
        assert isinstance(stream, av.AudioStream)
        for piece in pieces:
            # A few seconds at a time, so that Ctrl-C is heard.
            for start in range(0, len(piece), 10 * SAMPLE_RATE):
                frame = av.AudioFrame.from_ndarray(
                    piece[None, start : start + 10 * SAMPLE_RATE], "s16p", "mono"
                )
                frame.sample_rate = SAMPLE_RATE
                container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


def _silence(samples: int) -> Iterator[Pcm]:
    for start in range(0, samples, 60 * SAMPLE_RATE):
        yield np.zeros(min(samples - start, 60 * SAMPLE_RATE), np.int16)


def _samples_of(folder: Path, item: Item, first: int, last: int) -> Pcm:
    """Between two positions within the item."""
    if not is_stored(folder, item.clip):
        raise SkywaveError(
            f'The audio of "{item.title}" is no longer stored.',
            "Sync or export again, which renders it anew.",
        )
    skipped, offset = divmod(first, BLOCK_SAMPLES)
    decoded = read_clip(folder, item.clip, item.first_block + skipped, blocks_for(last) - skipped)
    samples = decoded[offset : offset + last - first]
    length, fade = item.blocks * BLOCK_SAMPLES, item.fade_blocks * BLOCK_SAMPLES
    if (fading := min(len(samples), last - (length - fade))) > 0:
        samples[-fading:] = samples[-fading:] * (length - np.arange(last - fading, last)) // fade
    return samples
