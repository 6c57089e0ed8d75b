"""A stretch of the broadcast as an MP3 file with a transcript."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import accumulate, chain, count
from pathlib import Path

import numpy as np

from skywave._audio.aircheck import aircheck
from skywave._audio.codec import Pcm
from skywave._audio.playback import air_time, stream_items, stream_stretch, write_mp3
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import SAMPLE_RATE, Channel, HourLayout, Item, seconds_in
from skywave._station.station import Station
from skywave._support.files import TEMPORARY_SUFFIX
from skywave._support.progress import SILENT, Advance, Reporter
from skywave.errors import InputError

MAX_HOURS = 48

_NO_CLICK_SECONDS, _FADE_OUT_SECONDS = 0.02, 1.0
# A heading, then paragraphs that each begin with their time.
_TRANSCRIPT = re.compile(
    rb".+: .+, \d{4}-\d\d-\d\d \d\d:\d\d \(\S+\)\r?\n(?:\r?\n\[[\w, ]+:\d\d:\d\d\] (?:[^\r\n]+\r?\n)++)*+"
)

Scripts = Mapping[tuple[int, int | None], str]
"""The words of each segment, by hour and slot."""


@dataclass(frozen=True)
class Stretch:
    channel: Channel
    start: int
    seconds: float

    def hours(self) -> Iterator[HourLayout]:
        """With only the items that are heard in it."""
        for layout in self.channel.hours:
            heard = [
                item
                for item in layout.items
                if -seconds_in(item.blocks) < air_time(layout, item) - self.start < self.seconds
            ]
            if heard:
                yield HourLayout(hour=layout.hour, items=tuple(heard))


@dataclass(frozen=True)
class Exported:
    seconds: float
    transcript: Path


def voiced_stretch(station: Station, channel: Channel, start: int | None, seconds: float) -> Stretch:
    """As much of the wanted time as is voiced without a gap. With no start, from the first voiced hour."""
    if not 1 <= seconds <= MAX_HOURS * HOUR_SECONDS:
        raise InputError(
            f"An export lasts from a second to {MAX_HOURS} hours.", "Choose a length in that range."
        )
    hours = {layout.hour for layout in channel.hours}
    if not hours:
        advice = f"Run: skywave generate --dj {channel.id} --hours 2"
        raise InputError(f"Nothing of {channel.name}'s is voiced yet.", advice)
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
) -> Exported:
    pieces = stream_stretch(station.clip_folder, stretch.channel, stretch.start, stretch.seconds)
    _write_audio(
        station, stretch, _with_soft_ends(pieces, stretch.seconds, _FADE_OUT_SECONDS), path, reporter
    )
    cues = (
        (air_time(layout, item) - stretch.start, _words(layout, item, scripts))
        for layout in stretch.hours()
        for item in layout.as_listed()
    )
    transcript = _write_transcript(station, stretch.channel.name, stretch.start, cues, path)
    return Exported(stretch.seconds, transcript)


def export_aircheck(
    station: Station, stretch: Stretch, scripts: Scripts, path: Path, reporter: Reporter = SILENT
) -> Exported:
    hours = aircheck(stretch.hours())
    items = [item for layout in hours for item in layout.items]
    shorter = replace(stretch, seconds=seconds_in(sum(item.blocks for item in items)))
    # It may begin or end where a song has come up under the DJ. A longer fade would take the last word.
    pieces = _with_soft_ends(stream_items(station.clip_folder, items), shorter.seconds, _NO_CLICK_SECONDS)
    _write_audio(station, shorter, pieces, path, reporter)
    return Exported(
        shorter.seconds, write_aircheck_transcript(station, stretch.channel, hours, scripts, path)
    )


def write_aircheck_transcript(
    station: Station, channel: Channel, hours: Sequence[HourLayout], scripts: Scripts, audio: Path
) -> Path:
    """Each cue has its place in the recording, and then the time at which it airs."""
    listed = [(layout, item) for layout in hours for item in layout.as_listed()]
    offsets = accumulate((seconds_in(item.blocks) for _, item in listed), initial=0.0)
    cues = (
        (offset, f"{station.local_time(air_time(layout, item)):%H:%M} {_words(layout, item, scripts)}")
        for offset, (layout, item) in zip(offsets, listed, strict=False)
    )
    return _write_transcript(station, f"{channel.name}, aircheck", air_time(*listed[0]), cues, audio)


def _write_audio(
    station: Station, stretch: Stretch, pieces: Iterable[Pcm], path: Path, reporter: Reporter
) -> None:
    def counted(advance: Advance) -> Iterator[Pcm]:
        for piece in pieces:
            yield piece
            advance(len(piece) / SAMPLE_RATE)

    when = f"{station.local_time(stretch.start):%Y-%m-%d %H:%M}"
    tags = {"title": when, "artist": stretch.channel.name, "album": station.settings.name}
    unfinished = path.with_name(path.name + TEMPORARY_SUFFIX)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with unfinished.open("wb") as file, reporter.step("Exporting", stretch.seconds, "seconds") as advance:
            write_mp3(counted(advance), file, tags)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _write_transcript(
    station: Station, who: str, start: float, cues: Iterable[tuple[float, str]], audio: Path
) -> Path:
    settings, path = station.settings, _transcript_path(audio)
    heading = f"{settings.name}: {who}, {station.local_time(start):%Y-%m-%d %H:%M} ({settings.timezone})"
    paragraphs = (f"[{timedelta(seconds=int(max(0, offset)))}] {words}" for offset, words in cues)
    path.write_text("\n\n".join([heading, *paragraphs]) + "\n", encoding="utf-8")
    return path


def _transcript_path(audio: Path) -> Path:
    """Beside the audio. Only an earlier export's transcript is ever replaced."""
    endings = chain([".txt", ".transcript.txt"], (f".transcript-{n}.txt" for n in count(2)))
    return next(
        path
        for path in map(audio.with_suffix, endings)
        if not path.exists() or (path.is_file() and _TRANSCRIPT.fullmatch(path.read_bytes()))
    )


def _with_soft_ends(pieces: Iterable[Pcm], seconds: float, fade_out_seconds: float) -> Iterator[Pcm]:
    position, length = 0, round(seconds * SAMPLE_RATE)
    corners = [
        0,
        _NO_CLICK_SECONDS * SAMPLE_RATE,
        max(length / 2, length - fade_out_seconds * SAMPLE_RATE),
        length,
    ]
    for piece in pieces:
        if position < corners[1] or position + len(piece) > corners[2]:
            gain = np.interp(np.arange(position, position + len(piece)), corners, [0, 1, 1, 0])
            piece = (piece * gain).astype(np.int16)
        yield piece
        position += len(piece)


def _words(layout: HourLayout, item: Item, scripts: Scripts) -> str:
    return scripts.get((layout.hour, item.slot)) or item.text or f"({item.kind.capitalize()}: {item.title})"
