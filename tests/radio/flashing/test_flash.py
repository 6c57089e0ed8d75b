"""The real command, esptool and mpremote, against a stand-in boot loader and real MicroPython."""

import json
import time

import pytest

from _skyradio.settings import DEFAULT_PINS
from skywave._radio.build.compiling import firmware_files
from skywave._radio.control import RemoteControl
from skywave._radio.flashing.repl import open_repl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.targets import open_session
from skywave._radio.transport.keys import stored_key
from skywave._support.progress import SILENT
from skywave.errors import SkywaveError
from tests.support.boot_loader import StandInBootLoader, make_image
from tests.support.radio import interpreter
from tests.support.repl_board import ReplBoard

pytestmark = pytest.mark.needs("micropython")
PASSWORD = 'c0rrect "hörse" \\ 🐴'


@pytest.fixture
def memory(tmp_path):
    """The board's internal flash."""
    (tmp_path / "memory").mkdir()
    return tmp_path / "memory"


@pytest.fixture
def board(tmp_path, memory):
    (tmp_path / "card").mkdir()
    return lambda **faults: ReplBoard(
        memory, Hardware(**{"folder": tmp_path / "card", "speed": 10, **faults})
    )


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def install(memory, **settings):
    put(memory, {**firmware_files(interpreter().mpy), "settings.json": json.dumps(settings).encode()})


def settings_in(memory):
    return json.loads((memory / "settings.json").read_bytes())


def test_a_blank_board_becomes_a_radio(flash, board, memory):
    with board(ds3231="", knob=40_000) as radio, StandInBootLoader("esp32", boots=radio.serial) as loader:
        said = flash(loader.serial, "--yes", "--wifi", "Café", "--pin", "knob=39", password=PASSWORD)
        with open_session(loader.serial) as session:
            status = RemoteControl(session).status()
    assert loader.holds_only(make_image("esp32"))
    assert (status.clock, status.wifi) == ("sync", "connected")
    assert status.time >= time.time() - 60
    assert [line.split()[:2] for line in said.splitlines()[:5]] == [
        ["ok", name] for name in ("Card:", "Tone:", "Clock:", "Memory:", "Wi-Fi:")
    ]
    settings = settings_in(memory)
    assert (settings["wifi_name"], settings["wifi_password"]) == ("Café", PASSWORD)
    assert settings["pins"] == {**DEFAULT_PINS["esp32"], "knob": 39}
    assert len(settings["key"]) == 32 and settings["key"] == stored_key("skywave")
    assert settings["key"] not in said and "c0rrect" not in said
    assert {path.suffix for path in memory.glob("_skyradio/*.*")} == {".mpy"}


def test_an_update_of_a_playing_radio_replaces_the_firmware_and_keeps_the_rest(flash, board, memory):
    kept = {
        "key": "k" * 32,
        "hostname": "den",
        "wifi_name": "Home",
        "wifi_password": "old secret",
        "later": 1,
    }
    install(memory, pins={"sd_cs": 4}, **kept)
    remembered = {
        "format": 1,
        "volume": 17,
        "alarm": [450, [[0, 60]]],
        "light": False,
        "log": [[0, "old", 2]],
    }
    own = {"memory.json": json.dumps(remembered).encode(), "notes.txt": b"mine"}
    put(memory, {**own, "_skyradio/sounds/tone.wav": b"old", "_skyradio/gone.mpy": b"M"})
    put(memory, {"_skyradio/__init__.py": b"# would hide the .mpy", "_skyradio/card.mpy.new": b"half"})
    with board() as radio:
        flash(radio.serial, "--update")
        with open_session(radio.serial) as session:
            status = RemoteControl(session).status()
    assert (status.volume, status.alarm, status.light, status.log[0].text) == (17, "07:30", "off", "old")
    found = {
        path.relative_to(memory).as_posix(): path.read_bytes() for path in memory.glob("_skyradio/**/*.*")
    }
    assert {**found, "main.py": (memory / "main.py").read_bytes()} == firmware_files(interpreter().mpy)
    assert settings_in(memory).items() >= kept.items() and settings_in(memory)["pins"]["sd_cs"] == 4
    assert json.loads((memory / "memory.json").read_bytes())["volume"] == 17
    assert (memory / "notes.txt").exists()
    assert stored_key("den") == kept["key"]


def test_settings_change_over_usb(flash, board, memory):
    install(memory, key="k" * 32, wifi_name="Home", wifi_password="old secret")
    with board(chip="esp32s3") as radio:
        flash(radio.serial, "--update", "--no-wifi", "--pin", "led=2,button=none", "--max-volume", "40")
        first = settings_in(memory)
        said = flash(
            radio.serial, "--update", "--name", "Den.local", "--new-key", "--wifi", "Inn", password=""
        )
    assert (first["wifi_name"], first["wifi_password"], first["key"]) == ("", "", "k" * 32)
    last = settings_in(memory)
    assert last["pins"] == {**DEFAULT_PINS["esp32s3"], "led": 2, "button": None} and last["max_volume"] == 40
    assert "connected as den.local" in said
    assert stored_key("skywave") is None and stored_key("den") == last["key"] != first["key"]


def test_the_self_test_explains_a_missing_card_a_muted_knob_and_a_5_ghz_network(flash, board, memory):
    install(memory, wifi_name="Home-5G", wifi_password="a secret", pins={"knob": 39})
    with board(card_in=False, wifi_in_reach=False) as radio:
        said = flash(radio.serial, "--update", status=1)
    assert "self-test failed: Card, Tone, Wi-Fi" in said
    assert "SD module's wires" in said and "Turn the knob" in said and "not 5 GHz" in said


def test_the_self_test_says_when_wifi_did_not_fit(flash, board, memory):
    install(memory, wifi_name="Home", wifi_password="a secret")
    with board(system_ram=80_000) as radio:
        said = flash(radio.serial, "--update", status=1)
    assert "33 kB of system RAM" in said and "did not fit" in said and "ESP32-S3" in said


def test_another_program_is_not_replaced_unasked(flash, board, memory):
    put(memory, {"main.py": b"print('thermostat')"})
    with board() as radio:
        assert "Nothing was changed" in flash(radio.serial, "--update", status=1)
    assert (memory / "main.py").read_bytes() == b"print('thermostat')"
    assert not (memory / "_skyradio").exists()


def test_an_install_that_fails_halfway_leaves_the_old_files(board, memory):
    put(memory, {"_skyradio/a.mpy": b"old", "settings.json.new/in the way": b""})
    files = {"_skyradio/a.mpy": b"new", "settings.json": b"a secret"}
    with board() as radio, pytest.raises(SkywaveError) as failure, open_repl(radio.serial) as repl:
        repl.install(files, SILENT)
    assert (memory / "_skyradio/a.mpy.new").read_bytes() == b"new"
    assert (memory / "_skyradio/a.mpy").read_bytes() == b"old"
    assert "--update" in failure.value.fix


def test_a_byte_garbled_on_the_cable_does_not_reach_the_file(board, memory):
    faults = [b"AAAB"]

    def garble(data):
        return data.replace(b"AAAA", faults.pop(), 1) if faults and b"AAAA" in data else data

    with board() as radio, open_repl(radio.serial) as repl:
        radio._wire.to_board = garble
        repl.install({"zeros": bytes(3000)}, SILENT)
    assert not faults and (memory / "zeros").read_bytes() == bytes(3000)
