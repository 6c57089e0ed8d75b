"""The real client and the real firmware, on a paced cable that misbehaves."""

import random
import shutil
import subprocess
import sys
import time

import pytest

from _skyradio import wire
from skywave._radio.control import RemoteControl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.serial_wire import SerialWire
from skywave._radio.sync.radio_volume import RadioVolume
from skywave._radio.sync.sync import sync_volume
from skywave._radio.targets import open_session
from skywave._radio.transport.ports import open_port
from skywave._radio.transport.serial_session import SerialSession
from skywave.errors import SkywaveError
from tests.support.board import assert_unbroken, playing, sync_keeping_time
from tests.support.cards import contents, make_card, make_image
from tests.support.radio import MONDAY, interpreter
from tests.support.repl_board import ReplBoard

SPEED = 3
AT = MONDAY + 10


def now_and_then(damage, every, seed):
    """Damages about one byte in `every`, at the same places however the stream is cut up."""
    rng = random.Random(seed)

    def tamper(data):
        passed = b""
        for byte in data:
            tamper.gap -= 1
            passed += bytes([byte]) if tamper.gap else damage(byte, rng)
            if not tamper.gap:
                tamper.gap, tamper.count = rng.randint(1, 2 * every), tamper.count + 1
        return passed

    tamper.gap, tamper.count = every // 2, 0
    return tamper


@pytest.fixture
def finished(extended, tmp_path):
    return contents(make_card(tmp_path / "expected", extended))


@pytest.mark.parametrize(
    "damage",
    [lambda byte, rng: bytes([byte ^ 1 << rng.randrange(8)]), lambda byte, rng: b""],
    ids=["flipped", "dropped"],
)
def test_damaged_bytes_end_in_a_correct_card_and_unbroken_sound(extended, folder, flash, finished, damage):
    with playing(flash, Hardware(folder=folder, speed=SPEED), AT) as radio:
        radio.wire.to_board, radio.wire.to_host = now_and_then(damage, 6000, 1), now_and_then(damage, 2000, 2)
        sync_keeping_time(extended, radio.serial, MONDAY)
    assert radio.wire.to_board.count and radio.wire.to_host.count
    assert contents(folder) == finished
    assert_unbroken(radio.sound, extended, AT)


def test_boot_noise_in_both_directions_does_no_harm(extended, folder, flash, finished):
    noise = random.Random(3).randbytes(1500) + b"\r\x03\x03\x04" + wire.MAGIC
    banner = [b"rst:0x1 (POWERON_RESET),boot:0x13\r\n" + noise]
    with playing(flash, Hardware(folder=folder, speed=SPEED), AT) as radio:
        with open_port(radio.serial) as port:
            port.write(noise)
        radio.wire.to_host = lambda data: (banner.pop() if banner else b"") + data
        sync_keeping_time(extended, radio.serial, MONDAY)
    assert contents(folder) == finished
    assert_unbroken(radio.sound, extended, AT)


def test_a_link_cut_halfway_is_resumed(extended, folder, flash, finished):
    carried = []

    def cut(data):
        carried.append(len(data))
        return data if sum(carried) < 20_000 else b""

    with playing(flash, Hardware(folder=folder, speed=SPEED), AT) as radio:
        radio.wire.to_board = cut
        session = SerialSession(radio.serial, patience=3)
        with pytest.raises(SkywaveError, match="stopped answering"):
            sync_volume(extended, RadioVolume(session), now=MONDAY)
        session.close()
        radio.wire.to_board = bytes
        result = sync_keeping_time(extended, radio.serial, MONDAY)
    assert result.clips_sent < 5
    assert contents(folder) == finished
    assert_unbroken(radio.sound, extended, AT)


def test_a_host_that_dies_mid_frame_at_high_speed_stops_nothing(extended, folder, flash, finished):
    with playing(flash, Hardware(folder=folder, speed=SPEED), AT) as radio:
        session = SerialSession(radio.serial)
        RadioVolume(session).begin()
        session._port.write(wire.pack(b"", 1, wire.REQUESTS.index("write"), bytes(2000))[:200])
        time.sleep(0.2)
        session._port.close()
        sync_keeping_time(extended, radio.serial, MONDAY)
    assert contents(folder) == finished
    assert_unbroken(radio.sound, extended, AT)


@pytest.mark.needs("micropython")
@pytest.mark.parametrize(("link", "stall_ms"), [("serial", 250), ("address", 250), ("address", 500)])
def test_card_stalls_cause_no_underrun(extended, folder, flash, finished, tmp_path, link, stall_ms):
    image = make_image(tmp_path / "card.img", folder)
    every = 64 if stall_ms == 250 else 80
    with playing(flash, Hardware(image=image, speed=10, stall_ms=stall_ms, stall_every=every), AT) as radio:
        sync_keeping_time(extended, getattr(radio, link), MONDAY)
    counts = radio.stops[-1]["counts"]
    assert counts["stalls"] >= 4
    assert counts["underruns"] == 0
    assert contents(image) == finished
    assert_unbroken(radio.sound, extended, AT)


@pytest.mark.parametrize("max_baud", [921_600, 460_800])
def test_it_uses_the_highest_rate_that_the_link_bears(extended, folder, flash, finished, max_baud):
    with playing(flash, Hardware(folder=folder, speed=2), AT, wire=SerialWire(2, max_baud)) as radio:
        sync_keeping_time(extended, radio.serial, MONDAY)
        with open_session(radio.serial) as session:
            log = RemoteControl(session).status().log
    assert radio.wire.top_baud == max_baud
    assert contents(folder) == finished
    assert [entry.text for entry in log] == ["power on"]
    assert_unbroken(radio.sound, extended, AT)


def test_the_port_that_windows_gets_works_too(folder, flash):
    with (
        playing(flash, Hardware(folder=folder), AT, wire=SerialWire(pty=False)) as radio,
        open_session(radio.serial) as session,
    ):
        assert RemoteControl(session).status().on_air.role == "live"


def test_a_port_in_use_or_missing_is_explained(folder, flash):
    with (
        playing(flash, Hardware(folder=folder), AT) as radio,
        open_port(radio.serial),
        pytest.raises(SkywaveError, match="in use by another program"),
    ):
        SerialSession(radio.serial)
    with pytest.raises(SkywaveError, match="Cannot open the serial port COM10"):
        SerialSession("COM10")


@pytest.mark.needs("micropython")
def test_mpremote_can_get_into_a_playing_radio(folder, flash):
    shutil.copytree(interpreter().firmware_folder(), flash)
    with ReplBoard(flash, Hardware(folder=folder, speed=2)) as board:
        SerialSession(board.serial).close()
        program = "from board import world; print(world.watchdog_us // 1000000)"
        command = [sys.executable, "-m", "mpremote", "connect", board.serial, "resume", "exec", program]
        answer = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert answer.stdout.split()[-1:] == ["600"], answer.stderr
