"""Only the key's holder gets an answer from the simulated radio, and nobody else gets in the way."""

import contextlib
import json
import random
import socket
import struct
import threading
from pathlib import Path

import pytest

from _skyradio import wire
from skywave._radio.control import RemoteControl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.sync.radio_volume import RadioVolume
from skywave._radio.targets import open_session
from skywave._radio.transport import keys
from skywave._radio.transport.discovery import find_radio
from skywave._radio.transport.session import RefusedError
from skywave.errors import InputError, SkywaveError
from tests.support.board import KEY, assert_unbroken, playing, sync_keeping_time
from tests.support.cards import contents, make_card
from tests.support.radio import MONDAY

AT = MONDAY + 10
CONTROL = wire.REQUESTS.index("control")
MUTE = json.dumps(["volume", 0]).encode()


@pytest.fixture
def radio(folder, flash):
    with playing(flash, Hardware(folder=folder, speed=2), AT) as radio:
        yield radio


def call(radio):
    """A bare connection, and the nonce that the radio chose for it."""
    connection = socket.create_connection(("127.0.0.1", int(radio.address.split(":")[1])), 30)
    return connection, connection.recv(32, socket.MSG_WAITALL)[12:28]


def answer_to(connection, frame):
    with contextlib.suppress(ConnectionError):
        connection.sendall(frame)
        return connection.recv(4096)
    return b""


def test_a_wrong_or_missing_key_is_refused(radio):
    with pytest.raises(InputError, match="refused the pairing key"), open_session(radio.address, "wrong"):
        pass
    with pytest.raises(InputError, match="no pairing key"), open_session(radio.address):
        pass


def test_the_key_comes_from_the_option_the_environment_or_the_store(radio, monkeypatch):
    keys.store_key("kitchen", KEY)
    keys.store_key("shed", "another")
    with open_session(radio.address):
        assert keys.default_radio() == radio.address
    monkeypatch.setenv("SKYWAVE_KEY", "from the environment")
    assert keys.keys_for("Kitchen.local", None) == ["from the environment"]
    assert keys.keys_for("kitchen", "given") == ["given"]


def test_unsigned_replayed_and_altered_frames_get_no_answer(radio):
    def greeted():
        connection, nonce = call(radio)
        key = wire.session_key(KEY, nonce, bytes(16))
        hello = wire.pack(key, 1, 0, bytes(16))
        assert answer_to(connection, hello)
        return connection, key, hello

    connection, _, hello = greeted()
    with connection:
        assert not answer_to(connection, hello)
    for frame in (hello, wire.pack(b"", 1, CONTROL, MUTE) + bytes(12)):
        with call(radio)[0] as connection:
            assert not answer_to(connection, frame)
    connection, key, _ = greeted()
    with connection:
        assert not answer_to(connection, wire.pack(key, 2, CONTROL, MUTE).replace(b"0]", b"1]"))
    with open_session(radio.address, KEY) as session:
        assert RemoteControl(session).status().volume == 100


def test_idle_and_babbling_callers_block_neither_the_owner_nor_the_sound(extended, folder, flash, tmp_path):
    done = threading.Event()

    def babble(radio):
        rng = random.Random(1)
        while not done.wait(0.02):
            with contextlib.suppress(OSError), call(radio)[0] as connection:
                connection.sendall(rng.choice([b"", wire.pack(b"", 1, 0, b"")[:12]]) + rng.randbytes(3000))

    with playing(flash, Hardware(folder=folder, speed=2), AT) as radio, contextlib.ExitStack() as stack:
        for _ in range(6):
            stack.enter_context(call(radio)[0]).sendall(wire.MAGIC)
        babbler = threading.Thread(target=babble, args=[radio])
        babbler.start()
        stack.callback(babbler.join)
        stack.callback(done.set)
        sync_keeping_time(extended, radio.address, MONDAY)
    assert contents(folder) == contents(make_card(tmp_path / "expected", extended))
    assert_unbroken(radio.sound, extended, AT)


def test_the_radio_checks_every_name_and_survives_any_request(on_air, folder, flash):
    before, rng = contents(folder), random.Random(5)
    with playing(flash, Hardware(folder=folder), AT) as radio, open_session(radio.address, KEY) as session:
        with pytest.raises(RefusedError):
            session.ask("remove", bytes(7))
        session.ask("begin")
        for request in ("read", "check", "write", "remove"):
            with pytest.raises(RefusedError, match="not a file name"):
                session.ask(request, struct.pack(wire.PLACE, b"../../x", 0))
        with pytest.raises(RefusedError):
            session.ask("baud", struct.pack("<I", 921_600))
        for _ in range(200):
            request = rng.choice(["status", "control", "head", "read", "check", "list", "write", "commit"])
            with contextlib.suppress(RefusedError):
                session.ask(request, rng.randbytes(rng.choice([0, 1, 2, 4, 7, 12, 512])))
    assert contents(folder) == before
    assert_unbroken(radio.sound, on_air, AT)


def test_a_second_sync_takes_over_while_remote_control_goes_on_beside(radio):
    with open_session(radio.address, KEY) as first, open_session(radio.address, KEY) as second:
        RadioVolume(first).begin()
        assert RemoteControl(second).status().card == "ready"
        RadioVolume(first).space()
        RadioVolume(second).begin()
        with pytest.raises(SkywaveError, match="another sync took over"):
            RadioVolume(first).space()


def test_the_radio_keeps_what_is_playing(radio, on_air):
    with open_session(radio.address, KEY) as session:
        volume = RadioVolume(session)
        volume.begin()
        song = bytes.fromhex(on_air.channels[0].music[0].digest[:12]) + b"\0"
        assert not volume.remove(song)
        assert volume.is_intact(song)


def test_status_and_log_hold_no_secret(folder, flash):
    settings = {"wifi_password": "hunter2"}
    with (
        playing(flash, Hardware(folder=folder), AT, settings=settings) as radio,
        open_session(radio.address, KEY) as session,
    ):
        RemoteControl(session).set_volume(3)
        RemoteControl(session).set_light(False)
        told = repr([RemoteControl(session).status(), *map(Path.read_bytes, flash.glob("nvs/*"))])
    assert "hunter2" not in told
    assert KEY not in told


def test_a_radio_is_found_by_name():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as responder:
        responder.bind(("127.0.0.1", 0))

        def respond():
            query, asker = responder.recvfrom(512)
            assert query[12:] == b"\x07kitchen\x05local\0\0\1\0\1"
            record = b"\xc0\x0c" + struct.pack(">HHIH", 1, 1, 10, 4) + socket.inet_aton("127.0.0.1")
            responder.sendto(query[:2] + b"\x84\0\0\1\0\1\0\0\0\0" + query[12:] + record, asker)

        thread = threading.Thread(target=respond)
        thread.start()
        # The computer's own resolver is the fallback, and must not be asked from a test.
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(socket, "gethostbyname", pytest.fail)
            assert find_radio("Kitchen", responder.getsockname()) == "127.0.0.1"
        thread.join()
