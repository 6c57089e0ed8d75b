"""Each local engine's speed, with mastering and encoding, beside a plain loop over Piper on the same scripts.

They are the house writer's, with no sentence repeated. The online engines' speed is their services'.

Run: python -m tools.bench_voicing [--scripts N]
"""

import argparse
import asyncio
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from piper import PiperConfig, PiperVoice

from skywave._language.sentences import sentences
from skywave._language.spoken import as_spoken
from skywave._lore.knowledge import open_knowledge
from skywave._music.library import music_clips, songs_for
from skywave._plan.planner import Planner
from skywave._records.base import HOUR_SECONDS
from skywave._records.script import Script, Segment
from skywave._rendering.renderer import Renderer
from skywave._rendering.speech import Speech
from skywave._segments.music import MusicBrief
from skywave._segments.news import NewsBrief
from skywave._speech.engines.piper import voice_files
from skywave._speech.rewriting.store import fastest_session
from skywave._speech.runtime import open_session
from skywave._station.creation import create_station
from skywave._station.station import Station
from skywave._support.progress import SILENT
from skywave._support.workers import worker_count
from skywave._writing.house import HouseWriter
from skywave.errors import SkywaveError
from tests.support.kokoro import voice_file

START = 1_799_049_600
KOKORO_SCRIPTS = 2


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


def unrepeated_scripts(station: Station, count: int) -> list[str]:
    dj, texts, seen = station.dj(), list[str](), set[str]()
    planner = Planner(
        station, dj, open_knowledge(station, dj), songs_for(station, dj), seed=1, segments_per_hour=4
    )
    house, world, hour = HouseWriter(station, dj), planner.new_world(START), START
    while len(texts) < count:
        briefs, world = planner.plan_hour(world, hour)
        for brief in briefs:
            fresh = [s for s in dict.fromkeys(sentences(as_spoken(house.word(brief), {}))) if s not in seen]
            seen.update(fresh)
            texts += [" ".join(fresh)] * bool(fresh)
        hour += HOUR_SECONDS
    return texts[:count]


def plain_piper(station: Station, texts: list[str], one_thread: bool = False) -> float:
    """Piper as it comes uses every core. Returns the seconds of speech."""
    model, config = voice_files(station.dj().voice.piper)
    if one_thread:
        voice = PiperVoice(open_session(model), PiperConfig.from_dict(json.loads(config.read_bytes())))
    else:
        voice = PiperVoice.load(model, config)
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


async def render(station: Station, texts: list[str], engine: str) -> int:
    """From the scripts to finished clips. Returns how many were rendered."""
    async with Renderer(station, station.dj(), engine) as renderer:
        await asyncio.gather(*map(renderer.voice, segments_of(station, texts)))
        return renderer.speech_rendered


def fetch_kokoro(station: Station) -> None:
    try:
        asyncio.run(Speech(station, "kokoro", SILENT).engine.download(station.dj().voice))
    except SkywaveError:  # This mirror of the hub has no voices.
        (station.root / "voices").mkdir()
        shutil.copy(voice_file(station.dj().voice.kokoro), station.root / "voices")
        asyncio.run(Speech(station, "kokoro", SILENT).engine.download(station.dj().voice))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scripts", type=int, default=40, choices=range(1, 201), metavar="1..200")
    count = parser.parse_args().scripts
    with tempfile.TemporaryDirectory() as folder:
        station = create_station(Path(folder, "station"))
        fetch_kokoro(station)
        model, _ = voice_files(station.dj().voice.piper)
        os.environ["SKYWAVE_CACHE"] = str(Path(folder, "cache"))
        texts = unrepeated_scripts(station, count)
        with measured() as tunes:
            music_clips(station, station.dj())
        with measured() as rewriting:
            fastest_session(model)
        with measured() as baseline:
            seconds = plain_piper(station, texts)
        with measured() as one_thread:
            plain_piper(station, texts, one_thread=True)

        def report(name: str, cost: Cost, scripts: list[str]) -> None:
            """Voices differ in pace, so speech is counted in Piper's seconds for as many characters."""
            speech = seconds * sum(map(len, scripts)) / sum(map(len, texts))
            print(f"{name:32}{cost}, {speech / cost.cpu:5.1f} s of speech a CPU-s", flush=True)

        print(f"{count} scripts, {seconds / 60:.1f} minutes of speech, {worker_count()} workers")
        print(f"{'Built-in tunes, first use':32}{tunes}")
        print(f"{'Rewriting a voice, first use':32}{rewriting}")
        report("Plain loop over Piper", baseline, texts)
        report("The same on one thread", one_thread, texts)
        for engine, scripts in (("piper", texts), ("kokoro", texts[:KOKORO_SCRIPTS])):
            with measured() as cost:
                asyncio.run(render(station, scripts, engine))
            report(f"Skywave, {engine}, {len(scripts)} scripts", cost, scripts)
        for name, scripts in (("second run", texts), ("one edit", [*texts[:-1], "This has been edited."])):
            with measured() as cost:
                rendered = asyncio.run(render(station, scripts, "piper"))
            print(f"{f'Skywave, {name}':32}{cost}, clips rendered: {rendered}")


if __name__ == "__main__":
    main()
