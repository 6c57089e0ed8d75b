"""A simulated board whose serial port leads to MicroPython's own REPL, for mpremote. Needs a pty."""

import contextlib
import os
import select
import socket
import struct
import sys
import threading
import time
from pathlib import Path

from _skyradio.wire import BAUD
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import find_interpreter
from skywave._radio.simulator.process import BoardProcess, Event
from skywave._radio.simulator.serial_wire import SerialWire
from skywave.errors import SkywaveError


class ReplBoard:
    """Runs `flash`/main.py if there is one, then the REPL. A reset restarts it behind the same port."""

    def __init__(self, flash: Path, hardware: Hardware) -> None:
        assert sys.platform != "win32"
        import tty

        self._flash, self._hardware = flash, hardware
        self._wire = SerialWire(hardware.speed)
        self.serial = self._wire.name
        self._ours, self._console = os.openpty()
        tty.setraw(self._console)
        self._closed = threading.Event()
        self._board = self._power_on(None)
        self._thread = threading.Thread(target=self._relay, daemon=True)
        self._thread.start()

    def __enter__(self) -> "ReplBoard":
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._thread.join()
        self._board.__exit__()
        self._wire.close()
        os.close(self._ours)
        os.close(self._console)

    def _power_on(self, after: Event | None) -> BoardProcess:
        interpreter, now = find_interpreter(), time.time()
        return BoardProcess(
            interpreter, self._hardware, self._flash, now, capture=False, after=after, console=self._console
        )

    def _relay(self) -> None:
        with socket.create_connection(("127.0.0.1", self._wire.board_port)) as cable:
            cable.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not self._closed.is_set():
                ready = select.select([cable.fileno(), self._ours], [], [], 0.05)[0]
                if cable.fileno() in ready:
                    os.write(self._ours, cable.recv(256))
                if self._ours in ready:
                    data = os.read(self._ours, 4096)
                    cable.sendall(struct.pack("<IH", BAUD, len(data)) + data)
                if self._board.has_stopped():
                    self._restart()

    def _restart(self) -> None:
        after = None
        with self._board, contextlib.suppress(SkywaveError):  # Ctrl-D ends the unix port without a word.
            after = self._board.wait()
        self._board = self._power_on(after)
