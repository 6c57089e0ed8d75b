"""The board's heap, its system RAM and its internal flash."""

import json

import pytest

from _skyradio.card import EPOCH
from skywave._radio.control import WIFI_NO_ROOM, RemoteControl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.process import saved_log
from skywave._radio.targets import open_session
from tests.support.board import EVERYTHING, KEY, assert_unbroken, playing, run_board, sync_keeping_time
from tests.support.heap import BusySync
from tests.support.radio import MONDAY


@pytest.mark.needs("micropython")
def test_a_wrooms_first_heap_holds_the_busiest_sync(tmp_path):
    log, counts = BusySync(tmp_path).run()
    assert log == ["power on"]
    assert (counts["underruns"], counts["stutters"], counts["ram_refused"]) == (0, 0, 0)


@pytest.mark.parametrize(("system_ram", "queued_ms"), [(150_000, 640), (97_000, 384)])
def test_the_ring_shrinks_to_leave_room_for_wifi(programme, folder, flash, system_ram, queued_ms):
    with playing(flash, Hardware(folder=folder, system_ram=system_ram, speed=2), MONDAY + 10) as radio:
        sync_keeping_time(programme, radio.address, MONDAY)
        with open_session(radio.address, KEY) as session:
            status = RemoteControl(session).status()
    assert (status.wifi, status.queued_sound_ms, status.underruns) == ("connected", queued_ms, 0)
    assert 4000 < status.free_system_ram < system_ram - 50_000 - queued_ms * 64
    assert radio.stops[-1]["counts"]["ram_refused"] == 0


def test_where_wifi_does_not_fit_it_plays_and_says_so(programme, folder, flash):
    with (
        playing(flash, Hardware(folder=folder, system_ram=80_000), MONDAY + 10) as radio,
        open_session(radio.serial) as session,
    ):
        status = RemoteControl(session).status()
    assert (status.wifi, status.queued_sound_ms) == (WIFI_NO_ROOM, 640)
    assert status.log[-1].text == "Wi-Fi did not start: too little memory"
    assert_unbroken(radio.sound, programme, MONDAY + 10)


def test_controls_are_remembered_without_a_stutter(folder, flash):
    with (
        playing(flash, Hardware(folder=folder, speed=5), MONDAY + 10) as radio,
        open_session(radio.address, KEY) as session,
    ):
        remote = RemoteControl(session)
        for turn in range(10):
            remote.set_volume(20 + turn)
            remote.tune()
            remote.set_light(turn % 2 == 0)
        remote.tune("bo")
        remote.set_light(False)
    assert radio.stops[-1]["counts"]["stutters"] == 0
    status = run_board(flash, Hardware(folder=folder), MONDAY, 0.1).status
    assert (status["volume"], status["channel"], status["light"]) == (29, "bo", 0)


def test_a_position_late_in_the_century_is_kept(folder, flash):
    late = MONDAY + 63 * 365 * 86_400
    run_board(flash, Hardware(folder=folder), late, 0.1)
    assert run_board(flash, Hardware(folder=folder, ds3231=""), MONDAY, 0.1).status["time"] == late - EPOCH


def test_falling_asleep_makes_room_for_more_saves(folder, flash):
    presses = tuple((at, "button_down", at % 1000 == 0) for at in (1000, 2500))
    counts = run_board(flash, Hardware(folder=folder, changes=presses), MONDAY + 10, 5).stop["counts"]
    awake = run_board(flash.with_name("other"), Hardware(folder=folder), MONDAY + 10, 5).stop["counts"]
    assert (counts["erases"] - awake["erases"], counts["stutters"], counts["underruns"]) == (1, 0, 0)


def test_the_log_keeps_its_last_twelve_lines_across_power_cuts(folder, flash):
    old = [[0, f"fault {number}", 1] for number in range(12)]
    run_board(flash, Hardware(folder=folder), MONDAY, 0.1, memory={"log": old})
    run_board(flash, Hardware(folder=folder, ds3231="stopped"), MONDAY, 0.1)
    log = run_board(flash, Hardware(folder=folder), MONDAY, 0.1, settings=EVERYTHING).log
    assert log[:9] == [f"fault {number}" for number in range(3, 12)]
    assert [line.split()[1] for line in log[9:]] == ["on", "DS3231", "on"]
    assert saved_log(flash) == log
    assert json.loads((flash / "memory.json").read_bytes())["log"] == old
