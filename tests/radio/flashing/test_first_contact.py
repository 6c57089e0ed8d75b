"""From a blank board and a new station to sound, with nothing on the board but what flashing left there."""

import time

import numpy as np
import pytest

from skywave._broadcast.programme import load_programme
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.process import BoardProcess, saved_log
from skywave._radio.simulator.virtual_radio import VirtualRadio
from tests.support.board import assert_unbroken
from tests.support.boot_loader import StandInBootLoader
from tests.support.cards import make_image
from tests.support.radio import HOUR, interpreter
from tests.support.repl_board import ReplBoard
from tests.support.sound import melody, write_audio


@pytest.mark.needs("micropython")
def test_a_flashed_board_takes_both_syncs_and_plays_them(flash, skywave, station, tmp_path):
    files, image = tmp_path / "board", make_image(tmp_path / "card.img")
    with (
        ReplBoard(files, Hardware(image=image, speed=10)) as blank,
        StandInBootLoader("esp32", boots=blank.serial) as loader,
    ):
        flash(loader.serial, "--yes", "--wifi", "Home", password="a long secret")

    skywave("music", "add", write_audio(tmp_path / "Ada Vale - Short.wav", melody(35)))
    first = int(time.time()) // HOUR * HOUR + HOUR
    skywave("generate", "--start", station.local_time(first).isoformat(), "--hours", 1)
    with VirtualRadio(Hardware(image=image, speed=10), None, flash=files) as radio:
        assert "Sent" in skywave("sync", radio.address).stdout
        skywave("generate", "--hours", 1, "--segments-per-hour", 1)  # A cable is slow.
        assert "Sent" in skywave("sync", radio.serial).stdout
        skywave("radio", "volume", 100, "--to", radio.address)
        skywave("radio", "light", "on", "--to", radio.address)
        (status,) = skywave.json("radio", "status", "--to", radio.serial)
    assert status["channels"][0]["stocked_until"] == first + 2 * HOUR
    assert {entry["text"] for entry in status["log"]} <= {"power on", "reset"}
    assert radio.wire.top_baud == 921_600
    runs = [radio.stops[-1]]

    for at in (first + 3, first + HOUR - 20):
        with BoardProcess(interpreter(), Hardware(image=image), files, at, seconds=40) as board:
            sound = np.concatenate(list(board.sound()))
            runs.append(board.wait())
        assert np.std(sound) > 500
        assert_unbroken(sound, load_programme(station), at)
    assert [(run["counts"]["underruns"], run["counts"]["stutters"]) for run in runs] == [(0, 0)] * 3
    assert set(saved_log(files)) <= {"power on", "reset"}
