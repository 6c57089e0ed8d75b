"""Voicing, mastering and encoding, beside a plain loop over Piper alone on the same scripts.

Run: python -m tools.bench_voicing [--scripts N]
"""

import argparse
import asyncio
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import Any

from piper import PiperVoice

from skywave._music.library import music_clips, songs_for
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import HourLayout
from skywave._records.script import Script, Segment
from skywave._rendering.renderer import Renderer
from skywave._segments.music import MusicBrief
from skywave._segments.news import NewsBrief
from skywave._speech.engines.piper import voice_files
from skywave._station.creation import create_station
from skywave._station.station import Station
from skywave._support.workers import worker_count

START = 1_799_049_600
OPENINGS = (
    "Good morning to everyone who is up before the hens.",
    "Here is something that came in with the post today.",
    "Pull up a chair, because this one takes a moment.",
    "I promised you news, and I am as good as my word.",
    "If you have only just joined us, you have timed it well.",
)
STORIES = (
    "The council has voted to mend the old bridge before winter. They need thirty volunteers, six strong "
    "ropes, and anyone at all who can read a drawing the right way up.",
    "Today will be cool and damp, with a light wind from the west. It clears by the afternoon, but bring the "
    "washing in before dark, because there is more rain behind it.",
    "Somebody has been leaving jars of plum jam on the miller's doorstep. Nobody will own up to it, and the "
    "miller, who has put on a little weight, is not asking very hard.",
    "The ferry is running again, and the pilot says that the new rope will outlast us all. He said the same "
    "about the old one, so you may want to sit near the middle.",
)
CLOSINGS = ("Stay with us.", "More on that when I have it.", "Now, how about some music?")


@dataclass
class Cost:
    wall: float = 0
    cpu: float = 0

    def __str__(self) -> str:
        return f"{self.wall:6.1f} s, {self.cpu:6.1f} CPU-s"


@contextmanager
def measured() -> Iterator[Cost]:
    """Workers count towards the CPU time, except on Windows."""
    cost, wall, cpu = Cost(), time.perf_counter(), sum(os.times()[:4])
    yield cost
    cost.wall, cost.cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def plain_piper(station: Station, texts: list[str]) -> float:
    """Piper as it comes, which already uses every core. Returns the seconds of speech."""
    voice = PiperVoice.load(*voice_files(station.dj().voice.piper))
    samples = sum(len(chunk.audio_int16_array) for text in texts for chunk in voice.synthesize(text))
    return samples / voice.config.sample_rate


def segments_of(station: Station, texts: list[str]) -> list[Segment]:
    """Four to an hour, one of them over a song's opening."""
    songs, segments = songs_for(station, station.dj()), []
    for number, text in enumerate(texts):
        hour, slot = START + number // 4 * HOUR_SECONDS, number % 4
        place: dict[str, Any] = {"dj": station.dj().id, "hour": hour, "slot": slot, "at": hour + 900 * slot}
        song = songs[number % len(songs)]
        brief = (
            MusicBrief(**place, kind="music", task="", song=song)
            if slot == 2
            else NewsBrief(**place, kind="news", task="")
        )
        segments.append(Segment(brief=brief, script=Script(text=text, writer="house")))
    return segments


async def render(station: Station, texts: list[str]) -> int:
    """Everything from the scripts to finished hours. Returns how many speech clips were rendered."""
    segments = segments_of(station, texts)
    layouts: list[HourLayout] = []
    async with Renderer(station, station.dj(), "piper") as renderer:
        await asyncio.gather(*map(renderer.voice, segments))
        for first in range(0, len(segments), 4):
            hour = segments[first : first + 4]
            layouts.append(await renderer.lay_out(hour[0].brief.hour, hour, layouts, None))
        return renderer.speech_rendered


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scripts", type=int, default=40, choices=range(1, 61), metavar="1..60")
    count = parser.parse_args().scripts
    texts = [f"{a} {b} {c}" for c, a, b in islice(product(CLOSINGS, OPENINGS, STORIES), count)]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKYWAVE_CACHE"] = str(Path(folder, "cache"))
        station = create_station(Path(folder, "station"))
        voice_files(station.dj().voice.piper)
        with measured() as tunes:
            music_clips(station, station.dj())
        with measured() as baseline:
            seconds = plain_piper(station, texts)
        print(f"{count} scripts, {seconds / 60:.1f} minutes of speech, {worker_count()} workers")
        print(f"{'Built-in tunes, first use':28}{tunes}")
        print(f"{'Plain loop over Piper':28}{baseline}")
        edited = [*texts[:-1], "This script has been edited."]
        for name, scripts in [
            ("Skywave", texts),
            ("Skywave, second run", texts),
            ("Skywave, one edit", edited),
        ]:
            with measured() as cost:
                rendered = asyncio.run(render(station, scripts))
            print(f"{name:28}{cost}, {cost.wall / baseline.wall:.2f} of the loop, clips rendered: {rendered}")


if __name__ == "__main__":
    main()
