"""A sync's speed on a simulated link, beside mpremote cp on the same: python -m tools.bench_link

The cable is paced by the wall clock, so run it on a quiet machine. The board's own costs are estimates.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _skyradio import wire
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave._radio.sync.radio_volume import RadioVolume
from skywave._radio.sync.sync import sync, sync_volume
from skywave._radio.transport.serial_session import SerialSession
from skywave._radio.transport.wifi_session import WifiSession
from tests.support.board import KEY, isolate
from tests.support.cards import make_card, make_image
from tests.support.month import make_month
from tests.support.radio import HOUR, MONDAY, make_programme
from tests.support.repl_board import ReplBoard

LINE_RATE = wire.BAUD / 10


def report(label: str, size: int, seconds: float, note: str = "") -> None:
    rate = size / seconds
    print(f"{label:<36}{rate / 1000:7.2f} kB/s {rate / LINE_RATE:6.0%} of 115200 baud  {note}", flush=True)


def time_sync(folder: Path, label: str, link: str, stall_ms: int = 0) -> None:
    """From the greeting to the last commit, counting only the clips as payload."""
    hour = make_programme(folder / "clips", MONDAY + HOUR, 1, speech=220)
    size = sum(
        hour.path_of(item.clip).stat().st_size
        for item in hour.channels[0].hours[0].items
        if item.kind != "song"
    )
    image = make_image(folder / "card.img", folder / "playing")
    with VirtualRadio(Hardware(image=image, stall_ms=stall_ms), KEY, at=MONDAY + 10) as radio:
        began = time.perf_counter()
        bauds = wire.FAST_BAUDS if link == "fast" else ()
        session = (
            WifiSession(radio.address, [KEY]) if link == "wifi" else SerialSession(radio.serial, bauds=bauds)
        )
        sync_volume(hour, RadioVolume(session), now=MONDAY)
        seconds = time.perf_counter() - began
        session.close()
    counts = radio.stops[-1]["counts"]
    report(label, size, seconds, f"{counts['stalls']} stalls, {counts['underruns']} underruns")


def time_mpremote(folder: Path) -> None:
    programme = make_programme(folder / "clips", speech=220)
    clip = programme.path_of(programme.channels[0].hours[0].items[0].clip)
    with ReplBoard(folder / "repl", Hardware(speed=1)) as board:

        def run(*command: str) -> float:
            began = time.perf_counter()
            start = [sys.executable, "-m", "mpremote", "connect", board.serial, "resume"]
            subprocess.run([*start, *command], check=True, capture_output=True)
            return time.perf_counter() - began

        run("exec", "pass")
        seconds = run("cp", str(clip), ":clip.wav") - run("exec", "pass")
    report("mpremote cp, not playing", clip.stat().st_size, seconds)


def time_nothing_to_do(folder: Path) -> None:
    programme = make_month(folder / "clips", djs=("ada", "bo", "cy"), start=int(time.time()) // HOUR * HOUR)
    image = make_image(folder / "month.img", make_card(folder / "month", programme))
    with VirtualRadio(Hardware(image=image), KEY) as radio:
        began, cpu = time.perf_counter(), time.process_time()
        assert sync(programme, radio.serial).bytes_sent == 0
        seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    print(f"Nothing to do, three channels for a month, 115200 baud: {seconds:.2f} s ({cpu:.2f} s of CPU)")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = isolate(Path(name))
        make_card(folder / "playing", make_programme(folder / "clips", hours=1))
        time_mpremote(folder)
        time_sync(folder, "sync at 115200, playing", "slow")
        time_sync(folder, "  with a 250 ms stall every 32 kB", "slow", 250)
        time_sync(folder, "sync at 921600, playing", "fast")
        time_sync(folder, "sync over loopback Wi-Fi, playing", "wifi")
        time_nothing_to_do(folder)
    print(f"Load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
