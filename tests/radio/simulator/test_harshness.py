"""The stand-ins punish what a board would, or the firmware's tests would show nothing."""

import contextlib
import threading

import pytest

from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.process import BoardProcess
from skywave._radio.simulator.serial_wire import SerialWire
from skywave._radio.transport.ports import open_port
from tests.support.cards import ON_BOARD
from tests.support.radio import MONDAY, interpreter


@pytest.mark.needs("micropython")
def test_careless_firmware_fails(tmp_path):
    waiting = threading.Event()
    with (
        contextlib.closing(SerialWire(speed=100)) as wire,
        open_port(wire.name) as port,
        BoardProcess(
            interpreter(),
            Hardware(speed=20),
            tmp_path,
            MONDAY,
            capture=False,
            scenario=ON_BOARD / "careless.py",
            extra={"serial_port": wire.board_port},
            on_event=lambda event: waiting.set(),
        ) as board,
    ):
        assert waiting.wait(60)
        port.write(bytes(300) + b"\3")
        counts = board.wait()["counts"]
    found = board.events[1]
    assert (found["year"], found["ticks_wrapped"], found["hoard"]) == (2000, True, 0)
    assert (found["uart_raised"], counts["stutters"]) == (True, 2)
    assert 850 < found["blocked_ms"] < 1000
    assert 7500 < found["taken"] < 9300
    assert (counts["underruns"], counts["serial_overflow"]) == (1, 300 - 259)
