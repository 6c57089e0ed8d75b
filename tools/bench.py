"""Runs every benchmark, one after another, or those named: `python -m tools.bench house jobs`."""

import subprocess
import sys
from pathlib import Path

from skywave._support.suggest import suggest


def main() -> None:
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    known.sort(key="model".__eq__)  # Last, since it takes longer than all the others together.
    for name in sys.argv[1:]:
        if name not in known:
            sys.exit(f'There is no benchmark "{name}". {suggest(name, known)}')
    failed = []
    for name in sys.argv[1:] or known:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"tools.bench_{name}"]).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
