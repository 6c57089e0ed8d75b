"""A stretch of the broadcast as an MP3 file with a transcript."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, count
from pathlib import Path

import numpy as np

from skywave._audio.codec import Pcm
from skywave._audio.playback import air_time, stream_stretch, write_mp3
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import BLOCK_SAMPLES, SAMPLE_RATE, Channel
from skywave._station.station import Station
from skywave._support.files import TEMPORARY_SUFFIX
from skywave._support.progress import SILENT, Advance, Reporter
from skywave.errors import InputError

MAX_HOURS = 48

_FADE_IN_SECONDS, _FADE_OUT_SECONDS = 0.02, 1.0
# A heading, then paragraphs that each begin with their time.
_TRANSCRIPT = re.compile(
    rb".+: .+, \d{4}-\d\d-\d\d \d\d:\d\d \(\S+\)\r?\n(?:\r?\n\[[\w, ]+:\d\d:\d\d\] (?:[^\r\n]+\r?\n)++)*+"
)

Scripts = Mapping[tuple[int, int], str]
"""The words of each segment, by hour and slot."""


@dataclass(frozen=True)
class Stretch:
    channel: Channel
    start: int
    seconds: float


def voiced_stretch(station: Station, channel: Channel, start: int | None, seconds: float) -> Stretch:
    """As much of the wanted time as is voiced without a gap. With no start, from the first voiced hour."""
    if not 1 <= seconds <= MAX_HOURS * HOUR_SECONDS:
        raise InputError(
            f"An export lasts from a second to {MAX_HOURS} hours.", "Choose a length in that range."
        )
    hours = {layout.hour for layout in channel.hours}
    if not hours:
        raise InputError(f"Nothing of {channel.name}'s is voiced yet.", "Run: skywave generate --hours 2")
    start = min(hours) if start is None else start
    end = next((hour for hour in hours if hour <= start < hour + HOUR_SECONDS), None)
    if end is None:
        wanted, first, last = (
            f"{station.local_time(t):%Y-%m-%dT%H:%M}" for t in (start, min(hours), max(hours) + HOUR_SECONDS)
        )
        raise InputError(
            f"Nothing of {channel.name}'s is voiced at {wanted}.", f"Choose a --start from {first} to {last}."
        )
    while end in hours:
        end += HOUR_SECONDS
    return Stretch(channel, start, min(seconds, end - start))


def export_stretch(
    station: Station, stretch: Stretch, scripts: Scripts, path: Path, reporter: Reporter = SILENT
) -> Path:
    """Write the MP3, and return the path of the transcript beside it."""
    when = f"{station.local_time(stretch.start):%Y-%m-%d %H:%M}"
    tags = {"title": when, "artist": stretch.channel.name, "album": station.settings.name}
    unfinished = path.with_name(path.name + TEMPORARY_SUFFIX)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with unfinished.open("wb") as file, reporter.step("Exporting", stretch.seconds, "seconds") as advance:
            write_mp3(_with_soft_ends(station, stretch, advance), file, tags)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    heading = f"{station.settings.name}: {stretch.channel.name}, {when} ({station.settings.timezone})"
    transcript = _transcript_path(path)
    transcript.write_text("\n\n".join([heading, *_paragraphs(stretch, scripts)]) + "\n", encoding="utf-8")
    return transcript


def _transcript_path(audio: Path) -> Path:
    """Beside the audio. Only an earlier export's transcript is ever replaced."""
    endings = chain([".txt", ".transcript.txt"], (f".transcript-{n}.txt" for n in count(2)))
    return next(
        path
        for path in map(audio.with_suffix, endings)
        if not path.exists() or (path.is_file() and _TRANSCRIPT.fullmatch(path.read_bytes()))
    )


def _with_soft_ends(station: Station, stretch: Stretch, advance: Advance) -> Iterator[Pcm]:
    position, length = 0, round(stretch.seconds * SAMPLE_RATE)
    corners = [
        0,
        _FADE_IN_SECONDS * SAMPLE_RATE,
        max(length / 2, length - _FADE_OUT_SECONDS * SAMPLE_RATE),
        length,
    ]
    for piece in stream_stretch(station.clip_folder, stretch.channel, stretch.start, stretch.seconds):
        if position < corners[1] or position + len(piece) > corners[2]:
            gain = np.interp(np.arange(position, position + len(piece)), corners, [0, 1, 1, 0])
            piece = (piece * gain).astype(np.int16)
        yield piece
        position += len(piece)
        advance(len(piece) / SAMPLE_RATE)


def _paragraphs(stretch: Stretch, scripts: Scripts) -> Iterator[str]:
    for layout in stretch.channel.hours:
        for item in layout.items:
            offset = air_time(layout, item) - stretch.start
            if -item.blocks * BLOCK_SAMPLES / SAMPLE_RATE < offset < stretch.seconds:
                words = None if item.slot is None else scripts.get((layout.hour, item.slot))
                what = words or f"({item.kind.capitalize()}: {item.title})"
                yield f"[{timedelta(seconds=int(max(0, offset)))}] {what}"
