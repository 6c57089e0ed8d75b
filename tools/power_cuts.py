"""Cuts the power after every sector write of a sync, on FAT32: python -m tools.power_cuts [CHIP]

Needs MicroPython and dosfstools. The board is simulated.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from skywave._radio.flashing.chips import CHIPS
from tests.support.board import isolate
from tests.support.cuts import CutSync
from tests.support.programs import find_program

# The smallest that FAT32 can be, so that its tables change with every sector of data.
KILOBYTES = 34_000
HARMLESS = re.compile(
    r"$|fsck.fat |Leaving|Reclaimed|Free cluster summary|FATs differ but appear to be intact"
    r"|  Auto-correcting|  Using first FAT|.*: \d+ files, "
)


def fsck(image: Path) -> str:
    """A cut may leave clusters unused or counts stale. It must not join two files or break one."""
    result = subprocess.run([find_program("fsck.fat"), "-n", image], capture_output=True, text=True)
    if not all(map(HARMLESS.match, result.stdout.splitlines())):
        print(result.stdout)
        return "harmed"
    return "untidy" if result.returncode else "clean"


def cut_everywhere(chip: str) -> int:
    """Returns how many cuts harmed the card."""
    print(chip, flush=True)
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as name:
        folder = isolate(Path(name))
        image = folder / "card.img"
        command = [find_program("mkfs.fat"), "-C", "-F", "32", "-s", "1", image, str(KILOBYTES)]
        subprocess.run(command, capture_output=True, check=True)
        sync = CutSync.record(folder, image, hours=3, speech=30, chip=chip)
        played: Counter[str] = Counter()
        checked: Counter[str] = Counter()
        for count in range(1, len(sync.writes) + 1):
            played[sync.survive(count)] += 1
            checked[fsck(folder / "cut.img")] += 1
            if count % 50 == 0:
                print(f"{count} of {len(sync.writes)}", flush=True)
    print(f"{len(sync.writes)} cuts: {played['old']} played the old broadcast, {played['new']} the new.")
    print("Every next sync completed byte for byte.")
    print(f"fsck.fat afterwards: {dict(checked)}. {time.monotonic() - began:.0f} s.")
    return checked["harmed"]


if __name__ == "__main__":
    raise SystemExit(sum(map(cut_everywhere, sys.argv[1:] or [chip.id for chip in CHIPS])) > 0)
