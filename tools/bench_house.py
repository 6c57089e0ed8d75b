"""How much the house writer repeats itself over a month, time checks aside, through the real command.

The baseline is an empty station, which has only the plain pack to draw on.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from skywave._station.creation import create_station
from tools.repetition import measure

SEGMENTS_A_DAY = 96


def broadcast(folder: Path, dj: str, days: int, seed: int) -> list[dict]:
    def skywave(*arguments: str) -> str:
        command = [sys.executable, "-X", "utf8", "-m", "skywave", *arguments, "--dj", dj]
        return subprocess.run(command, cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout

    skywave("generate", "--scripts-only", f"--days={days}", f"--seed={seed}", "--start=2027-01-04T00:00")
    return [json.loads(line) for line in skywave("log", "--json").splitlines()]


def report(name: str, log: list[tuple[str, str]], by_kind: bool) -> None:
    def scripts(segments: list[tuple[str, str]]) -> list[str]:
        return [text for kind, text in segments if kind != "time"]

    kinds = defaultdict(list)
    for kind, text in log:
        kinds[kind].append(text)
    texts = scripts(log)
    words = sum(len(text.split()) for text in texts)
    print(f"{name}: {len(texts)} scripts, {words} words, {len(texts) - len(set(texts))} heard twice")
    print(f"  {'all':<14}{measure(texts)}")
    print(f"  {'first 5 days':<14}{measure(scripts(log[: 5 * SEGMENTS_A_DAY]))}")
    for kind in sorted(kinds.keys() - {"time"}) if by_kind else ():
        print(f"  {kind:<14}{measure(kinds[kind])}, among its own {len(kinds[kind])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--by-kind", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for empty in (False, True):
            station = create_station(Path(folder) / ("empty" if empty else "bundled"), empty=empty)
            for dj in station.djs:
                lines = broadcast(station.root, dj.id, arguments.days, arguments.seed)
                log = [(line["kind"], line["text"]) for line in lines]
                report("an empty station" if empty else dj.label, log, arguments.by_kind)


if __name__ == "__main__":
    main()
