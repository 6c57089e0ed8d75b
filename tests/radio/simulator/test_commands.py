"""listen, simulate and radio, as a user runs them."""

import contextlib
import json
import time

import miniaudio
import numpy as np
import pytest

from _skyradio import card
from skywave._radio.control import RemoteControl, minute_of_day
from skywave._radio.simulator import speakers
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.listening import listen
from skywave._radio.sync.excerpt import default_moment
from skywave._radio.sync.sync import sync
from skywave._radio.targets import open_session
from skywave._radio.transport import keys
from skywave.errors import InputError, SkywaveError
from tests.support.board import KEY, holds, notice, playing
from tests.support.cards import make_card
from tests.support.cli import Skywave
from tests.support.radio import HOUR, MONDAY, RATE, assert_is_broadcast, make_programme, read_wav


@pytest.fixture(scope="module")
def programme(tmp_path_factory):
    return make_programme(tmp_path_factory.mktemp("clips"), hours=1, djs=("ada", "bo"))


@pytest.fixture
def folder(programme, tmp_path):
    return make_card(tmp_path / "card", programme)


@pytest.fixture
def outside(tmp_path):
    """The command, run where there is no station."""
    return Skywave(tmp_path)


def test_listen_reads_a_plain_time_in_the_cards_zone_and_says_what_ran(programme, folder, outside, tmp_path):
    options = (
        "--card",
        "card",
        "--at",
        "2027-01-03T19:00:02",
        "--seconds",
        2,
        "--out",
        "out.wav",
        "--dj",
        "bo",
    )
    assert "on CPython" in outside("listen", *options, env={"PATH": ""}).stdout
    assert_is_broadcast(read_wav(tmp_path / "out.wav"), programme, MONDAY + 2, channel=1)


def test_listen_without_a_card_starts_where_there_is_a_broadcast(tmp_path):
    programme = make_programme(tmp_path, hours=30, song=4, speech=1)
    assert default_moment(programme, None, MONDAY + 5000) == MONDAY + 5000
    assert default_moment(programme, "ada", MONDAY - 9000) == MONDAY
    assert default_moment(programme, "Ada", MONDAY - 9000) == MONDAY


def test_listen_explains_what_is_wrong(folder, tmp_path):
    with pytest.raises(InputError, match="no broadcast"):
        listen(tmp_path / "nowhere")
    with pytest.raises(InputError, match='Did you mean "ada"'):
        listen(folder, dj="adda")
    with pytest.raises(InputError, match="Cannot listen for -1"):
        listen(folder, seconds=-1)
    file = folder / card.FOLDER / card.STATE_FILES[0]
    file.write_bytes(card.STATE.pack(card.STATE.unpack(file.read_bytes())._replace(format=2)))
    with pytest.raises(InputError, match=r"format 2.*Upgrade Skywave"):
        listen(folder)


def test_without_speakers_it_says_how_to_record(folder, monkeypatch):
    monkeypatch.setattr(speakers, "_open_device", lambda: None)
    with pytest.raises(SkywaveError, match="--out"):
        listen(folder)


def test_speakers_and_a_recording_play_at_once_in_real_time(programme, folder, tmp_path, monkeypatch):
    silent = miniaudio.PlaybackDevice(nchannels=1, sample_rate=RATE, backends=[miniaudio.Backend.NULL])
    monkeypatch.setattr(speakers, "_open_device", lambda: silent)
    began = time.monotonic()
    listen(folder, MONDAY, 3, tmp_path / "out.wav", speakers=True)
    assert time.monotonic() - began > 2
    assert_is_broadcast(read_wav(tmp_path / "out.wav"), programme, MONDAY)


def test_simulate_takes_a_sync_and_remote_control(outside, tmp_path):
    hour = int(time.time()) // HOUR * HOUR
    programme = make_programme(tmp_path / "clips", hour, djs=("ada", "bo"), song=300, speech=2)
    with outside.start("simulate", "--card", "new card") as process, contextlib.ExitStack() as stack:
        stack.callback(process.terminate)
        radio = json.loads(process.stdout.readline())
        sync(programme, radio["address"])
        (status,) = outside.json("radio", "tune", "bo", "--to", radio["serial"])
        assert (status["channel"], status["clock"], status["underruns"]) == ("bo", "sync", 0)
        assert status["channels"][1] == {"id": "bo", "name": "Bo", "stocked_until": hour + 2 * HOUR}
        assert abs(status["time"] - time.time()) < 60
        assert keys.default_radio() == radio["address"]
        assert "Alarm      07:30" in outside("radio", "alarm", "7:30am").stdout
        assert (
            "refused the pairing key"
            in outside("radio", "status", "--to", radio["address"], "--key", "x", status=2).stderr
        )
    assert keys.stored_key(radio["address"]) is None


def test_remote_control_is_heard(folder, tmp_path):
    with (
        playing(tmp_path / "flash", Hardware(folder=folder, speed=4), MONDAY + 10) as radio,
        open_session(radio.address, KEY) as session,
    ):
        remote = RemoteControl(session)

        def wait_until(holds_true):
            while not holds_true(status := remote.status()):
                time.sleep(0.02)
            return status

        def wait(seconds):
            until = remote.status().time + seconds
            wait_until(lambda status: status.time > until)

        remote.play_tone()
        wait(2)
        remote.set_light(False)
        remote.sleep(0.05)
        assert wait_until(lambda status: status.standby).light == "off"
        wait(3)
        remote.set_volume(50)
        remote.sleep(None)
        wait(3)
    assert holds(radio.sound, notice("tone"))
    seconds = np.abs(radio.sound[: len(radio.sound) // RATE * RATE]).reshape(-1, RATE).mean(axis=1)
    assert seconds[np.argmin(seconds)] == 0
    assert 0 < seconds[np.argmin(seconds) - 2] < seconds[0] / 4
    assert seconds[-1] == pytest.approx(seconds[0] / 4, rel=0.1)


def test_times_of_day_as_people_type_them():
    assert [minute_of_day(text) for text in ("7", "07:30", "12am", "12.05 PM", "23:59")] == [
        420,
        450,
        0,
        725,
        1439,
    ]
    for text in ("24:00", "7:60", "13pm", "soon"):
        with pytest.raises(InputError):
            minute_of_day(text)
