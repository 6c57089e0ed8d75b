"""One run of the stand-in board, from power-on until it stops."""

import json
import subprocess
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _skyradio.card import EPOCH
from _skyradio.wire import LOG_ENTRIES
from skywave._radio.build.compiling import MAIN
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.interpreter import Interpreter
from skywave._records.programme import SAMPLE_RATE
from skywave.errors import SkywaveError

Event = dict[str, Any]
_CHUNK_BYTES = 16_384


def saved_log(flash: Path) -> list[str]:
    """The lines of the radio's log that it has stored, oldest first."""
    count = int(next((path.read_bytes() for path in flash.glob("nvs/logged.i32")), 0))
    places = (number % LOG_ENTRIES for number in range(max(0, count - LOG_ENTRIES), count))
    return [json.loads((flash / f"nvs/log{place}.blob").read_bytes())[1] for place in places]


class BoardProcess:
    """`flash` is the board's internal flash, and `at` the true time at power-on.

    It runs the firmware, or else `scenario`: a module that drives the firmware itself. With `capture`, the
    caller must read sound(). `after` is the "stop" event of a run that ended in a reset. `console` is a
    terminal on which the board runs its own main.py and then the REPL.
    """

    def __init__(
        self,
        interpreter: Interpreter,
        hardware: Hardware,
        flash: Path,
        at: float,
        *,
        seconds: float | None = None,
        capture: bool = True,
        scenario: Path | None = None,
        after: Event | None = None,
        console: int | None = None,
        extra: Mapping[str, Any] | None = None,
        on_event: Callable[[Event], None] = lambda event: None,
    ) -> None:
        self._swaps = hardware.chip == "esp32"
        self._on_event = on_event
        self._has_repl = console is not None
        self._complaints: list[str] = []
        self.events: list[Event] = []
        # A board that was flashed runs what is on its flash and nothing else, and so does one with a REPL.
        is_flashed = (flash / MAIN).is_file()
        program = "main" if is_flashed else "" if console is not None else interpreter.main
        folders = [] if is_flashed or console is not None else [interpreter.firmware_folder()]
        setup: dict[str, Any] = hardware.settings(interpreter.bits) | {
            "true_ms": round((at - EPOCH) * 1000),
            "sound_bytes": 4 * max(1, round(seconds * SAMPLE_RATE / 2)) if seconds else 0,
            "capture": capture,
            "program": scenario.stem if scenario else program,
            "reset_cause": after["reason"] if after else "power",
            "rtc_ms": after["rtc_ms"] if after else 0,
            "rtc_memory": after["rtc_memory"] if after else [],
            "console": console is not None,
            "serial_port": 0,
            "wifi_port": 0,
            **(extra or {}),
        }
        folders += [scenario.parent] if scenario else []
        flash.mkdir(parents=True, exist_ok=True)
        (flash / "board.json").write_bytes(interpreter.json(setup))
        self._process = subprocess.Popen(
            [*interpreter.command(folders, setup["heap_bytes"], repl=setup["console"]), "board.json"],
            cwd=flash,
            stdin=subprocess.DEVNULL if console is None else console,
            stdout=subprocess.PIPE if console is None else console,
            stderr=subprocess.PIPE,
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def sound(self) -> Iterator[NDArray[np.int16]]:
        """What the loudspeaker gets."""
        assert self._process.stdout
        while chunk := self._process.stdout.read(_CHUNK_BYTES):
            pairs = np.frombuffer(chunk, "<i2", len(chunk) // 4 * 2).reshape(-1, 2)
            yield (pairs[:, ::-1] if self._swaps else pairs).ravel()

    def wait(self) -> Event:
        """The "stop" event."""
        self._process.wait()
        self._listener.join()
        stop = next((event for event in self.events if event["event"] == "stop"), None)
        if stop is None:
            detail = "\n".join(self._complaints[-12:]) or f"exit status {self._process.returncode}"
            raise SkywaveError(f"The simulated radio stopped unexpectedly:\n{detail}")
        return stop

    def has_stopped(self) -> bool:
        return self._process.poll() is not None

    def pull_plug(self) -> None:
        self._process.kill()
        self._process.wait()
        self._listener.join()

    def __enter__(self) -> "BoardProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self.pull_plug()
        for pipe in (self._process.stdout, self._process.stderr):
            if pipe:
                pipe.close()

    def _listen(self) -> None:
        assert self._process.stderr
        for line in self._process.stderr:
            if line.startswith(b"{") and line.endswith(b"\n"):
                self.events.append(json.loads(line))
                self._on_event(self.events[-1])
                if self._has_repl and self.events[-1]["event"] == "stop":
                    self._process.kill()  # The REPL would carry on.
            else:
                self._complaints.append(line.decode(errors="replace").rstrip())
