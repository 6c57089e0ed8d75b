"""The tests' walk through an owner's commands, kills and mistakes, at length."""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.mishaps import Walk
from tests.support.owner import make_template, owner_of

STEPS_PER_STATION = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="The first station's. Each next one adds 1.")
    options, done = parser.parse_args(), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SKYWAVE_HOME"] = str(Path(scratch, "home"))
        template = make_template(Path(scratch, "template"))
        for seed, taken in enumerate(range(0, options.steps, STEPS_PER_STATION), options.seed):
            steps = min(STEPS_PER_STATION, options.steps - taken)
            with tempfile.TemporaryDirectory() as folder, owner_of(template, Path(folder)) as owner:
                walk = Walk(owner, seed)
                walk.take(steps)
            done += walk.done
            print(f"Seed {seed}: {taken + steps:,} steps, nothing lost or misreported", flush=True)
    print(", ".join(f"{name} {count}" for name, count in sorted(done.items())))


if __name__ == "__main__":
    main()
