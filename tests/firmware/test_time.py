import pytest

from _skyradio.card import EPOCH
from skywave._radio.simulator.hardware import Hardware
from tests.support.board import assert_unbroken, run_board
from tests.support.radio import HOUR, MONDAY

WIFI = {"wifi_name": "home"}


def test_without_a_clock_it_goes_on_from_where_it_was_and_tells_no_time(folder, flash):
    run_board(flash, Hardware(folder=folder), MONDAY + HOUR - 5, 2)
    run = run_board(flash, Hardware(folder=folder, ds3231=""), MONDAY + 99 * HOUR, 6)
    assert run.status["clock"] == "saved"
    assert run.cues == [("live", "song"), ("filler", "music"), ("live", "music"), ("live", "song")]


def test_a_new_radio_without_a_clock_starts_where_the_card_was_written(folder, flash):
    run = run_board(flash, Hardware(folder=folder, ds3231=""), MONDAY + 99 * HOUR, 2.5)
    assert run.status["time"] + EPOCH == MONDAY + 2
    assert run.cues == [("filler", "music"), ("live", "music"), ("live", "song")]


@pytest.mark.parametrize("chip", ["stopped", "frozen"])
def test_a_stopped_ds3231_is_distrusted(folder, flash, chip):
    memory = {"position": MONDAY + 600 - EPOCH}
    run = run_board(flash, Hardware(folder=folder, ds3231=chip), MONDAY + HOUR + 50, 4, memory=memory)
    assert run.status["clock"] == "saved"
    assert abs(run.status["time"] + EPOCH - MONDAY - 602) <= 2
    assert any("DS3231 has stopped" in line for line in run.log)


def test_the_ds3231_is_followed_to_a_fraction_of_its_second(folder, flash):
    run = run_board(flash, Hardware(folder=folder), MONDAY + 20.9, 3.2)
    assert (run.status["clock"], run.status["time"] + EPOCH) == ("ds3231", MONDAY + 24)


def test_ntp_sets_the_clock(folder, flash):
    hardware = Hardware(folder=folder, ds3231="stopped", internet=True)
    run = run_board(flash, hardware, MONDAY + HOUR - 4, 5.5, settings=WIFI)
    assert (run.status["clock"], run.status["time"] + EPOCH) == ("ntp", MONDAY + HOUR + 1)
    assert ("live", "time") in run.cues
    assert run.stop["counts"]["underruns"] == 0


@pytest.mark.parametrize("in_reach", [False, True], ids=["no network", "no internet"])
def test_missing_wifi_never_delays_the_sound(programme, folder, flash, in_reach):
    run = run_board(flash, Hardware(folder=folder, wifi_in_reach=in_reach), MONDAY, 8, settings=WIFI)
    assert len(run.sound) > 8 * 32_000
    assert_unbroken(run.sound, programme, MONDAY)


def test_the_time_outlives_a_reset(folder, flash):
    before = run_board(flash, Hardware(folder=folder), MONDAY + 100, 2)
    after = {**before.stop, "reason": "reset"}
    run = run_board(flash, Hardware(folder=folder, ds3231=""), MONDAY, 1.5, after=after)
    assert (run.status["clock"], run.status["time"] + EPOCH) == ("ds3231", MONDAY + 103)
