"""On MicroPython, a FAT32 image and a capped heap. tools/soak_radio.py runs the full sizes."""

import pytest

from skywave._radio.simulator.hardware import Hardware
from tests.support.board import EVERYTHING, run_board
from tests.support.cards import make_card, make_image
from tests.support.month import make_month, seek_costs, soak
from tests.support.radio import HOUR, MONDAY

pytestmark = pytest.mark.needs("micropython")


def test_the_steady_loop_allocates_nothing(image, flash):
    memory = {"alarm": [420, [[0, -300]]]}
    hardware = Hardware(image=image, knob=30_000, internet=True)
    run = run_board(flash, hardware, MONDAY + 8, settings=EVERYTHING, memory=memory, scenario="steady")
    (steady,) = run.told("steady")
    assert (steady["role"], steady["same_cue"], steady["allocated"]) == ("live", True, 0)


@pytest.mark.parametrize(("i2s_ppm", "chip"), [(-150, "esp32"), (150, "esp32s3")])
def test_items_keep_time_across_the_ticks_wrap_and_the_heap_does_not_grow(tmp_path, flash, i2s_ppm, chip):
    programme = make_month(tmp_path / "clips", days=1, start=MONDAY + 12 * HOUR, distinct_speech=False)
    image = make_image(tmp_path / "card.img", make_card(tmp_path / "card", programme))
    errors, heap, counts = soak(flash, image, programme, i2s_ppm, wrap_after_days=0.4, chip=chip)
    assert max(map(abs, errors)) < 1
    assert heap[-1] <= heap[1] + 256
    assert (counts["underruns"], counts["stutters"]) == (0, 0)


def test_finding_what_is_on_air_on_a_months_card_takes_few_reads(tmp_path, flash):
    programme = make_month(tmp_path / "clips")
    image = make_image(tmp_path / "card.img", make_card(tmp_path / "card", programme))
    assert max(seek_costs(flash, image, programme, 50)) <= 100
