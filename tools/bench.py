"""Runs every benchmark, one after another, or those named: `python -m tools.bench house jobs`."""

import argparse
import subprocess
import sys
from pathlib import Path

from skywave._support.suggest import suggest
from tests.support.programs import find_program

NEEDS = {"heap": "micropython", "link": "micropython", "model": "ollama"}
TAKE_A_SAMPLE = ("lore_ingest", "lore_search")


def main() -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    known.sort(key="model".__eq__)  # Last, since it takes longer than all the others together.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--sample", type=Path, help="for the lore benchmarks. Default: made-up lore")
    options = parser.parse_args()
    for name in options.names:
        if name not in known:
            parser.error(f'there is no benchmark "{name}". {suggest(name, known)}')
    if options.sample and not options.sample.is_file():
        parser.error(f"there is no file {options.sample}")
    failed, skipped = [], []
    for name in options.names or known:
        print(f"\n== {name}", flush=True)
        sample = [options.sample] if options.sample and name in TAKE_A_SAMPLE else []
        if not options.names and name in NEEDS and not find_program(NEEDS[name]):
            print(f"Skipped: it needs {NEEDS[name]}. See docs/contributing.md.")
            skipped.append(name)
        elif subprocess.run([sys.executable, "-m", f"tools.bench_{name}", *sample]).returncode:
            failed.append(name)
    if skipped:
        print(f"\nSkipped: {', '.join(skipped)}")
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
