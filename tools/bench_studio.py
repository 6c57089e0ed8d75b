"""How fast the studio's pages answer on a 30-day broadcast, and how it serves a crowd of event readers.

The pages' baseline is reading the month's log, which is what each would cost without queries of its own. The
crowd's is the same crowd with nobody stalled. One hour is really voiced, by a stand-in speech service, and
its layout is copied to all the others.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from skywave._broadcast.log import read_log
from skywave._station.creation import create_station
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from tests.support.air import repeat_sound
from tests.support.cli import Skywave
from tests.support.crowd import broadcast
from tests.support.speech_servers import SpeechServer
from tests.support.studio import RunningStudio

READERS = 200
EVENTS = 200
EVENTS_PER_SECOND = 20
REPEATS = 20


def make_month(folder: Path, days: int) -> tuple[Station, int]:
    station, skywave = create_station(folder), Skywave(folder)
    with SpeechServer() as speech:
        skywave("generate", "--start", "2027-01-01T00:00", "--hours", 1, "--voice", "edge", env=speech.env)
    skywave("generate", "--start", "2027-01-01T00:00", "--days", days, "--scripts-only")
    with Journal.of(station) as journal:
        hours = list(Ledger(journal, station.dj().id).hours())
    repeat_sound(station, hours)
    return station, hours[len(hours) // 2]


def report(name: str, work: Callable[[], object], repeats: int = REPEATS) -> None:
    times = []
    for _ in range(1 + repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    print(f"  {name:<28}{times[0]:>8.0f}{statistics.median(times[1:]):>8.0f}{max(times[1:]):>8.0f}")


def measure_pages(station: Station, hour: int) -> None:
    dj, local = f"djs/{station.dj().id}", station.local_time(hour)
    pages = {
        "station": ["activity", "station"],
        "listen": [f"{dj}/hours/{hour}"],
        "sound (5 s, mid-hour)": [f"{dj}/hours/{hour}/sound.wav"],
        "schedule": [f"{dj}/months/{local:%Y-%m}", f"{dj}/days/{local:%Y-%m-%d}", f"{dj}/messages"],
        "segment": [f"{dj}/hours/{hour}/segments/1"],
        "world": [f"{dj}/world/{local:%Y-%m}"],
        "lore search": [f"lore?query=rain&dj={station.dj().id}"],
        "shows": ["presets", "shows"],
        "radio": ["radio"],
    }
    print(f"{'All the requests of a page, ms':<30}{'first':>8}{'median':>8}{'worst':>8}")
    with RunningStudio(station.root) as studio:

        def load(paths: list[str]) -> None:
            for path in paths:
                studio.owner.get(path, headers={"Range": "bytes=100000000-100319999"}).raise_for_status()

        for name, paths in pages.items():
            report(name, partial(load, paths))
    report("baseline: the month's log", lambda: list(read_log(station)), repeats=3)


def measure_crowd(station: Station, stall: bool) -> None:
    cpu = time.process_time()
    crowd, had = asyncio.run(
        broadcast(station, READERS, EVENTS, stall=stall, pause_seconds=1 / EVENTS_PER_SECOND)
    )
    wrong = sum(reader.numbers != list(range(EVENTS)) for reader in crowd)
    delays = [1000 * delay for reader in crowd[: READERS - stall] for delay in reader.delays]
    print(
        f"  {'one stalled' if stall else 'baseline: none stalled':<24}{wrong} lost or doubled any; delay "
        f"{statistics.median(delays):.0f} ms median, {statistics.quantiles(delays, n=100)[-1]:.0f} ms p99; "
        f"{time.process_time() - cpu:.1f} s CPU, readers included"
    )
    if stall:
        print(f"  The stalled reader was dropped with {had} events, and came back for the rest.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=30)
    days = parser.parse_args().days
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SKYWAVE_HOME"] = str(Path(scratch) / "home")
        measure_pages(*make_month(Path(scratch) / "month", days))
        print(f"{READERS} readers of {EVENTS} events of 3 kB, sent at up to {EVENTS_PER_SECOND} a second")
        for stall in (True, False):
            measure_crowd(create_station(Path(scratch) / f"crowd-{stall}", empty=True), stall)


if __name__ == "__main__":
    main()
