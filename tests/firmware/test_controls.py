from zoneinfo import ZoneInfo

import numpy as np
import pytest

from skywave._radio.control import clock_changes
from skywave._radio.simulator.hardware import Hardware
from skywave._station.times import parse_time
from tests.support.board import assert_unbroken, holds, notice, run_board
from tests.support.radio import MONDAY, scheduled_samples

NEW_YORK = ZoneInfo("America/New_York")


def press(at_ms, ms=100):
    return (at_ms, "button_down", True), (at_ms + ms, "button_down", False)


def test_the_button_tunes_through_static_and_the_channel_is_remembered(programme, folder, flash):
    run = run_board(flash, Hardware(folder=folder, changes=press(500) + press(3000, 10)), MONDAY - 4, 6)
    assert holds(run.sound, notice("static"))
    assert holds(run.sound, scheduled_samples(programme, MONDAY, 1, channel=1).astype(np.int16))
    assert run_board(flash, Hardware(folder=folder), MONDAY, 0.1).status["channel"] == "bo"


def test_a_long_press_silences_it_and_a_press_wakes_it(folder, flash):
    run = run_board(flash, Hardware(folder=folder, changes=press(500, 1500) + press(5000)), MONDAY + 20, 7)
    assert run.loudness(3, 5) == 0
    assert run.loudness(6.2, 7) > 3000
    assert run.status["channel"] == "ada"


def test_the_knob_is_smooth_steady_and_capped(programme, folder, flash):
    hardware = Hardware(folder=folder, knob=32_500, changes=((3000, "knob", 65_535),))
    run = run_board(flash, hardware, MONDAY + 10, 7, settings={"pins": {"knob": 39}, "max_volume": 80})
    full = scheduled_samples(programme, MONDAY + 10, 7)
    tenths = [slice(at, at + 3200) for at in range(6400, len(full), 3200)]
    gains = np.array([np.abs(run.sound[part]).sum() / np.abs(full[part]).sum() for part in tenths])
    assert np.ptp(gains[:30]) < 0.002
    assert gains[0] == pytest.approx(0.16, abs=0.02)
    assert gains[-1] == pytest.approx(0.64, abs=0.02)
    assert np.diff(gains).max() < 0.11


@pytest.mark.parametrize(
    ("alarm", "rings"),
    [(7 * 60, "2027-01-04T07:00"), (7 * 60, "2027-07-04T07:00"), (150, "2027-03-14T03:00")],
    ids=["winter", "summer", "skipped by the clocks"],
)
def test_the_alarm_wakes_it_by_local_time(folder, flash, alarm, rings):
    memory = {"volume": 0, "alarm": [alarm, clock_changes(NEW_YORK, MONDAY)]}
    hardware = Hardware(folder=folder, changes=press(100, 1500))
    run = run_board(flash, hardware, parse_time(rings, NEW_YORK) - 4, 6, memory=memory)
    assert run.loudness(0, 4) == 0
    assert run.loudness(5.5, 6) > 300


def test_the_light_is_steady_on_air_and_blinks_without_a_card(folder, flash):
    settings = {"pins": {"led": 2}}
    on_air = run_board(flash, Hardware(folder=folder), MONDAY, 4, settings=settings).told("light")
    assert [change["on"] for change in on_air] == [1]
    assert len(run_board(flash, Hardware(), MONDAY, 4, settings=settings).told("light")) >= 8


@pytest.mark.parametrize("chip", ["esp32", "esp32s3"])
def test_samples_are_swapped_by_chip_unless_overridden(programme, folder, flash, chip):
    hardware = Hardware(folder=folder, chip=chip)
    right = run_board(flash, hardware, MONDAY, 1).sound
    assert_unbroken(right, programme, MONDAY)
    wrong = run_board(flash, hardware, MONDAY, 1, settings={"swap_samples": chip != "esp32"}).sound
    assert np.array_equal(wrong.reshape(-1, 2)[:, ::-1].ravel(), right)


def test_holding_the_button_at_power_on_gives_a_maintenance_boot(folder, flash):
    run = run_board(flash, Hardware(folder=folder, button_down=True), MONDAY, 9)
    assert (run.stop["reason"], len(run.sound)) == ("ended", 0)
