"""A simulated radio that stays on, takes syncs over its serial port and Wi-Fi, and comes back from resets."""

import contextlib
import dataclasses
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _skyradio.settings import SETTINGS_FILE
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import Interpreter, find_interpreter
from skywave._radio.simulator.process import BoardProcess, Event
from skywave._radio.simulator.serial_wire import SerialWire
from skywave.errors import SkywaveError

_START_SECONDS = 60


class VirtualRadio:
    """Use it in a `with`. `hear` is given the sound as it plays; `flash` keeps the board's own files.

    Without a `key`, the board's settings are those already on its flash.
    """

    def __init__(
        self,
        hardware: Hardware,
        key: str | None,
        *,
        at: float | None = None,
        flash: Path | None = None,
        settings: Mapping[str, Any] | None = None,
        wire: SerialWire | None = None,
        interpreter: Interpreter | None = None,
        hear: Callable[[NDArray[np.int16]], object] | None = None,
    ) -> None:
        self._hardware = dataclasses.replace(hardware, speed=hardware.speed or 1)
        self._at = time.time() if at is None else at
        self._hear = hear
        self._stack = contextlib.ExitStack()
        self._flash = flash or Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="skywave-")))
        self._flash.mkdir(parents=True, exist_ok=True)
        self.interpreter = interpreter or find_interpreter()
        if key is not None:
            stored = {"wifi_name": "simulated", "key": key, **(settings or {})}
            (self._flash / SETTINGS_FILE).write_bytes(self.interpreter.json(stored))
        self.wire = self._stack.enter_context(contextlib.closing(wire or SerialWire(self._hardware.speed)))
        self.serial = self.wire.name
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.address = f"127.0.0.1:{self._port}"
        self.stops: list[Event] = []
        """One for each time that the board has stopped."""
        self._failure: SkywaveError | None = None
        self._board: BoardProcess | None = None
        self._closing = False
        self._ready = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> "VirtualRadio":
        self._thread.start()
        if not self._ready.wait(_START_SECONDS) or self._failure:
            self.__exit__()
            raise self._failure or SkywaveError("The simulated radio did not start.")
        return self

    def wait(self) -> None:
        """Until the board stops for good."""
        while self._thread.is_alive():
            self._thread.join(0.2)  # A plain join would not see Ctrl-C on Windows.
        if self._failure:
            raise self._failure

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self.wire.unplug()  # At which the board reports and stops.
        self._thread.join(10)
        if self._board:
            self._board.pull_plug()
        self._stack.close()

    def _run(self) -> None:
        after: Event | None = None
        try:
            while not self._closing:
                after = self._run_once(after)
                self.stops.append(after)
                self._at += after["ms"] / 1000
                if after["reason"] not in ("reset", "watchdog"):
                    break
        except SkywaveError as error:
            self._failure = error
        finally:
            self._ready.set()

    def _run_once(self, after: Event | None) -> Event:
        with BoardProcess(
            self.interpreter,
            self._hardware,
            self._flash,
            self._at,
            capture=bool(self._hear),
            after=after,
            extra={"serial_port": self.wire.board_port, "wifi_port": self._port},
            on_event=lambda event: self._ready.set(),
        ) as self._board:
            for samples in self._board.sound():
                if self._hear:
                    self._hear(samples)
            return self._board.wait()
