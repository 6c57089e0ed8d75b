"""Thirty simulated days, and the cost of finding what is on air: python -m tools.soak_radio"""

import statistics
import tempfile
from pathlib import Path

from skywave._radio.flashing.chips import CHIPS
from tests.support.board import isolate
from tests.support.cards import make_card, make_image
from tests.support.month import make_month, seek_costs, soak


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = isolate(Path(name))
        programme = make_month(folder / "clips", djs=("ada", "bo", "cy"))
        image = make_image(folder / "full.img", make_card(folder / "full", programme))
        reads = seek_costs(folder / "flash", image, programme, 1000)
        print(
            f"Three channels for a month, {len(reads)} moments: {statistics.median(reads):.0f} sector reads "
            f"at the median and {max(reads)} at most.",
            flush=True,
        )
        programme = make_month(folder / "clips", distinct_speech=False)
        image = make_image(folder / "month.img", make_card(folder / "month", programme))
        for chip in CHIPS:
            errors, heap, counts = soak(folder / chip.id, image, programme, -100, 3, chip.id)
            week = len(heap) // 4
            print(f"{chip.name}, 30 days, {len(errors):,} items: {min(errors):+.2f} to {max(errors):+.2f} s.")
            print(f"Heap: at most {max(heap[:week]):,} bytes in week 1, {max(heap[-week:]):,} in week 4.")
            print(f"Underruns: {counts['underruns']}. Stutters: {counts['stutters']}.", flush=True)
            if counts["underruns"] or counts["stutters"]:
                raise SystemExit(1)


if __name__ == "__main__":
    main()
