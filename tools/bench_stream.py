"""What the MP3 stream costs the studio, how soon it starts, and how closely it keeps to the simulated radio.

The station has a month of hours, which all share one hour's sound. The baseline is one listener.
"""

import argparse
import asyncio
import os
import socket
import tempfile
import time
from pathlib import Path

import psutil

from skywave._radio.simulator.listening import listen
from skywave._radio.sync.excerpt import write_excerpt
from skywave._station.station import Station
from tests.support.air import BYTES_PER_SECOND, RATE, Clock, InternetRadio, place_of, programme_of
from tests.support.radio import HOUR, read_wav
from tests.support.studio import RunningStudio
from tools.bench_studio import make_month

CROWD = 100
WARM_UP_SECONDS = 3


async def measure_crowd(studio: RunningStudio, dj: str, listeners: int, stalled: int, seconds: float) -> None:
    request, heard = f"GET /stream/{dj}.mp3 HTTP/1.0\r\nIcy-MetaData: 1\r\n\r\n".encode(), [0] * listeners

    async def hear(number: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", studio.port)
        writer.write(request)
        try:
            while data := await reader.read(65_536):
                heard[number] += len(data)
        finally:
            writer.close()

    tasks = [asyncio.create_task(hear(number)) for number in range(listeners)]
    idle = [socket.create_connection(("127.0.0.1", studio.port)) for _ in range(stalled)]
    for each in idle:
        each.sendall(request)
    await asyncio.sleep(WARM_UP_SECONDS)
    process, before = psutil.Process(studio.process.pid), heard.copy()
    cpu, began = sum(process.cpu_times()[:2]), time.monotonic()
    await asyncio.sleep(seconds)
    cpu, passed = sum(process.cpu_times()[:2]) - cpu, time.monotonic() - began
    line = f"{listeners + stalled:>4} listening, {stalled} stalled: {100 * cpu / passed:4.1f}% of a core"
    if listeners:
        least = min(now - then for now, then in zip(heard, before, strict=True)) / BYTES_PER_SECOND
        left = studio.get(f"djs/{dj}/stream")["listeners"]
        line += f"; each got at least {least:.1f} s of sound in {passed:.1f} s; {left} still connected"
    print(line, flush=True)
    for each in idle:
        each.close()
    for task in tasks:
        task.cancel()


def compare_with_radio(studio: RunningStudio, station: Station, clock: Clock, label: str, at: int) -> None:
    clock.set(at)
    with InternetRadio(studio.port, f"/stream/{station.dj().id}.mp3") as player:
        player.hear(1)
        waited = clock.now() - at
        player.hear(59)
    with tempfile.TemporaryDirectory() as name:
        write_excerpt(programme_of(station), Path(name), at - 5, 75)
        listen(Path(name), at - 5, 75, Path(name, "radio.wav"))
        radio, stream = read_wav(Path(name, "radio.wav")), player.samples()
    starts = range(1, 57, 5)
    places = [place_of(stream[at * RATE : (at + 3) * RATE], radio, at + 2, at + 8) for at in starts]
    ahead = [place - 5 - start for start, (place, _) in zip(starts, places, strict=True)]
    print(
        f"{label}: a second of sound after {waited:.2f} s; {min(ahead):+.2f} to {max(ahead):+.2f} s from the "
        f"radio over a minute; correlation at least {min(alike for _, alike in places):.3f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SKYWAVE_HOME"] = str(Path(scratch) / "home")
        station, hour = make_month(Path(scratch) / "month", options.days)
        clock, end = Clock(scratch, hour), programme_of(station).channels[0].hours[-1].hour + HOUR
        with RunningStudio(station.root, env=clock.env) as studio:
            compare_with_radio(studio, station, clock, "Across an hour's end", hour - 30)
            compare_with_radio(studio, station, clock, "Past the schedule's end", end - 30)
            for listeners, stalled in ((0, 0), (1, 0), (CROWD - 1, 1)):
                clock.set(hour + 600)
                asyncio.run(measure_crowd(studio, station.dj().id, listeners, stalled, options.seconds))


if __name__ == "__main__":
    main()
