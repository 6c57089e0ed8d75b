"""A session over the USB cable, which may lose or garble any byte."""

import contextlib
import json
import os
import random
import struct
import time

from _skyradio import wire
from skywave._radio.transport.ports import close_port, open_port
from skywave._radio.transport.session import RESUME_ADVICE, Session
from skywave.errors import SkywaveError

Answer = tuple[int, int, bytes]
_HELLO, _BYE, _ECHO, _BAUD = map(wire.REQUESTS.index, ("hello", "bye", "echo", "baud"))
# Opening the port resets some boards, and then one may count its card's free space before it answers.
PATIENCE_SECONDS = 20.0
_SILENCE_SECONDS = 1.5
_BROKEN_OFF_SECONDS = 0.4
_FAILURES_TO_SLOW_DOWN = 4
# The board takes one byte at a time in Python, whatever the baud rate.
_BOARD_BYTES_PER_SECOND = 17_000


class SerialSession(Session):
    def __init__(
        self, name: str, patience: float = PATIENCE_SECONDS, bauds: tuple[int, ...] = wire.FAST_BAUDS
    ) -> None:
        self._name, self._patience = name, patience
        self._port = open_port(name)
        self._sequence = random.randrange(1, 1 << 28)  # So that an answer to an earlier run fits no request.
        self._untried = list(bauds)
        self._alive = False
        try:
            self.hello = json.loads(self._accept(*self._greet()))
        except BaseException:
            close_port(self._port)
            raise

    @property
    def bytes_per_second(self) -> float:  # type: ignore[override]
        return min(self._port.baudrate / 10 * 0.85, _BOARD_BYTES_PER_SECOND)

    def speed_up(self) -> None:
        while self._untried and self._port.baudrate == wire.BAUD:
            baud = self._untried.pop(0)
            if not self._port_takes(baud):
                continue
            if self._attempt(_BAUD, struct.pack("<I", baud)):
                self._port.baudrate = baud
                time.sleep(0.07)
                self._drain()  # The board prints a line of complaint as it changes the rate.
                if sum(bool(self._attempt(_ECHO, os.urandom(wire.MAX_DATA))) for _ in range(3)) >= 2:
                    return
            self._slow_down()

    def close(self) -> None:
        if self._alive:
            with contextlib.suppress(SkywaveError):
                self._attempt(_BYE, b"")
        close_port(self._port)

    def _exchange(self, operation: int, payload: bytes) -> Answer:
        deadline, failures = time.monotonic() + self._patience, 0
        while time.monotonic() < deadline:
            if answer := self._attempt(operation, payload):
                return answer
            failures += 1
            if failures % _FAILURES_TO_SLOW_DOWN == 0:
                if self._port.baudrate != wire.BAUD:
                    self._slow_down()
                    self.speed_up()
                    deadline = time.monotonic() + self._patience
                # A radio that has restarted takes no large frame, but can say so to a small one.
                elif len(payload) > 128 and (probe := self._attempt(wire.REQUESTS.index("space"), b"")):
                    self._accept(*probe)
        raise self._lost()

    def _lost(self) -> SkywaveError:
        self._alive = False
        return SkywaveError(f"The radio on {self._name} stopped answering.", RESUME_ADVICE)

    def _port_takes(self, baud: int) -> bool:
        try:
            self._port.baudrate = baud
        except (OSError, ValueError):
            return False
        finally:
            self._port.baudrate = wire.BAUD
        return True

    def _slow_down(self) -> None:
        """If the request is lost too, the radio slows down by itself when it hears nothing it understands."""
        self._attempt(_BAUD, struct.pack("<I", wire.BAUD), silence=0.3)
        self._port.baudrate = wire.BAUD
        self._greet()

    def _greet(self) -> Answer:
        deadline = time.monotonic() + self._patience
        while time.monotonic() < deadline:
            if answer := self._attempt(_HELLO, b"", silence=0.6):
                self._alive = True
                return answer
        if self._alive:
            raise self._lost()
        raise SkywaveError(
            f"No radio answers on {self._name}.",
            "Press its reset button and try again. If the board is new, set it up with: skywave flash",
        )

    def _attempt(self, operation: int, payload: bytes, silence: float = _SILENCE_SECONDS) -> Answer | None:
        try:
            answer = self._converse(wire.pack(b"", self._sequence, operation, payload), silence)
            if answer is None:
                self._drain()
        except OSError:
            raise self._lost() from None
        self._sequence += 1
        return answer

    def _converse(self, frame: bytearray, silence: float) -> Answer | None:
        reader = wire.Reader(wire.LARGE_FRAME, 4)
        sent, allowed = 0, wire.WINDOW
        heard = began = time.monotonic()
        while time.monotonic() - began < 4 * silence:  # Bounded, in case the other end babbles.
            if sent < min(allowed, len(frame)):
                self._port.write(frame[sent:allowed])
                sent = allowed
            data = self._port.read(max(1, self._port.in_waiting))
            if data:
                heard = time.monotonic()
            elif time.monotonic() - heard > (min(silence, _BROKEN_OFF_SECONDS) if reader.have else silence):
                return None
            for byte in data:
                if not reader.have and byte == wire.CREDIT:
                    allowed += wire.CREDIT_BYTES
                elif reader.feed(byte) == wire.WHOLE:
                    answer = reader.open(b"")
                    if answer is None or answer[1] == wire.AGAIN:
                        return None
                    if answer[0] == self._sequence and answer[1] >= wire.DONE:
                        return answer[1], answer[2], bytes(answer[3])
        return None

    def _drain(self) -> None:
        """Let what is still on its way arrive, in both directions."""
        time.sleep(0.03)
        self._port.reset_input_buffer()
