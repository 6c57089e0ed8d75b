"""The smallest heap in which the playing firmware takes its busiest sync (simulated).

It runs on the first `micropython` on PATH. Only a 32-bit build gives a board's figures; the ratio of the
two sets the simulator's cap.
"""

import bisect
import tempfile
from collections.abc import Callable
from pathlib import Path

from skywave._radio.build import compiling
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import find_interpreter
from skywave.errors import SkywaveError
from tests.support.board import isolate
from tests.support.heap import BusySync

LEAST, MOST, STEP = 40_000, 160_000, 500


def unjoined(mpy: int) -> dict[str, bytes]:
    """The baseline: one file of bytecode a module."""
    files = compiling.firmware_files(mpy)
    for source in compiling.SOURCES.glob("*.py"):
        if "@micropython.viper" not in (text := source.read_text(encoding="utf-8")):
            files[f"{compiling.PACKAGE}/{source.stem}.mpy"] = compiling.compile_source(text, source.name)
    return files


def smallest(fits: Callable[[int], bool]) -> str:
    sizes = range(LEAST, MOST + 1, STEP)
    place = bisect.bisect_left(sizes, True, key=fits)
    return f"{sizes[place]:,}" if place < len(sizes) else f"over {MOST:,}"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        sync = BusySync(isolate(Path(name)))
        python = find_interpreter()
        cap = Hardware().settings(python.bits)["heap_bytes"]
        print(f"{python.name}, {python.bits} bits. The simulated WROOM's cap: {cap:,} bytes.")
        for label, files in (
            ("As flashed", compiling.firmware_files(python.mpy)),
            ("Unjoined", unjoined(python.mpy)),
        ):

            def fits(heap_bytes: int, files: dict[str, bytes] = files) -> bool:
                try:
                    return sync.run(files, heap_bytes=heap_bytes)[0] == ["power on"]
                except (SkywaveError, OSError):
                    return False

            print(f"{label}: the busiest sync needs {smallest(fits)} bytes.", flush=True)


if __name__ == "__main__":
    main()
