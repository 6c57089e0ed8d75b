"""The house writer's time and memory for a year, beside 30 days, through the real command."""

import os
import sys
import time

import psutil

from skywave._store.journal import Journal
from tests.support.cli import Skywave
from tools.bench_house import SEGMENTS_A_DAY
from tools.scratch import START, scratch_station


def _has_ended(pid: int) -> bool:
    """Without collecting it, which would lose its peak memory."""
    return bool(psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)


def run(days: int) -> tuple[float, float, float]:
    """Seconds for the command, seconds from the first segment to the last, and peak megabytes."""
    with scratch_station() as station, Journal.of(station) as journal:
        began = time.monotonic()
        process = Skywave(station.root).start("generate", "--days", days, "--start", START, "--scripts-only")
        first = last = 0.0
        while not last and not _has_ended(process.pid):
            written = journal.read("SELECT max(rowid) FROM scripts")[0][0] or 0
            first = first or (time.monotonic() if written else 0)
            last = time.monotonic() if written >= days * SEGMENTS_A_DAY else 0
            time.sleep(0.02)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0 and last, process.stderr.read()
        return (
            time.monotonic() - began,
            last - first,
            usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
        )


def main() -> None:
    run(1)  # Fills the per-user caches, so that both runs start alike.
    month, year = run(30), run(365)
    for name, (whole, writing, memory) in (("30 days", month), ("365 days", year)):
        print(f"{name}: {whole:.1f} s in all, {writing:.1f} s from first segment to last, {memory:.0f} MB")
    print(
        f"A year takes {year[1] / month[1]:.1f} times as long, in {year[2] / month[2]:.2f} times the memory"
    )


if __name__ == "__main__":
    main()
