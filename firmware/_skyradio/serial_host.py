"""Requests over the USB cable, which is also the way in for mpremote."""

import struct
import sys
import time

import machine

from _skyradio import wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.radio import Radio

_BYTES_PER_TURN = 512
_BROKEN_OFF_MS = 250
_CTRL_C = 3
_CREDIT = bytes([wire.CREDIT])


class SerialHost:
    def __init__(self, radio: "Radio", reader: wire.Reader, poller: "Any") -> None:
        self._radio = radio
        self._reader = reader
        self._poller = poller
        self._byte = bytearray(1)
        self._heard_at = self._served_at = time.ticks_ms()
        self._loose = self._last = 0
        self._baud = wire.BAUD
        self._has_host = False

    def has_gone(self) -> bool:
        return time.ticks_diff(time.ticks_ms(), self._heard_at) > wire.SESSION_MS

    def turn(self) -> bool:
        reader, byte = self._reader, self._byte
        poller, stdin = self._poller, sys.stdin.buffer
        taken = 0
        while taken < _BYTES_PER_TURN and not self._radio.leaving:
            for _ in poller.ipoll(0):
                break
            else:
                break
            stdin.readinto(byte)  # Any more could block.
            taken += 1
            have = reader.have + 1
            if wire.HEADER_BYTES < have < reader.need:  # The middle of a frame, without a call.
                reader.buffer[have - 1] = byte[0]
                reader.have = have
                if not have % wire.CREDIT_BYTES:
                    sys.stdout.buffer.write(_CREDIT)
            else:
                self._take(byte[0])
        now = time.ticks_ms()
        if taken:
            self._heard_at = now
        elif self._loose and time.ticks_diff(now, self._heard_at) > _BROKEN_OFF_MS:
            self._ask_again()
        if self._has_host and time.ticks_diff(now, self._served_at) > wire.SESSION_MS:
            self._hang_up()
        return self._has_host or reader.have > 0

    def _take(self, byte: int) -> None:
        # mpremote opens with a return and Ctrl-C, and a person presses Ctrl-C twice. Noise goes on longer.
        if byte == _CTRL_C and self._last in (13, _CTRL_C) and self._loose < 2 and not self._has_host:
            self._radio.leaving = True
        self._last = byte
        self._loose = min(self._loose + 1, 2)
        progress = self._reader.feed(byte)
        if progress == wire.WHOLE:
            frame = self._reader.open(b"")
            if frame is None:
                self._ask_again()
            elif frame[1] < wire.DONE:
                self._serve(*frame)

    def _serve(self, sequence: int, operation: int, protocol: int, payload: memoryview) -> None:
        name = wire.REQUESTS[operation] if operation < len(wire.REQUESTS) else ""
        baud = struct.unpack("<I", payload)[0] if name == "baud" and len(payload) == 4 else 0
        if baud == wire.BAUD or baud in wire.FAST_BAUDS:
            outcome, answer = wire.DONE, b""
        else:
            baud = 0
            outcome, answer = self._radio.requests.answer(self._reader, operation, protocol, payload)
        self._radio.player.pump()
        sys.stdout.buffer.write(wire.pack(b"", sequence, outcome, answer))
        self._loose, self._last, self._served_at, self._has_host = 0, 0, time.ticks_ms(), True
        if name == "bye":
            self._hang_up()
        elif baud:
            self._set_baud(baud)

    def _ask_again(self) -> None:
        self._reader.reset()
        self._loose = 0
        if self._has_host:
            sys.stdout.buffer.write(wire.pack(b"", 0, wire.AGAIN, b""))

    def _hang_up(self) -> None:
        self._has_host = False
        self._set_baud(wire.BAUD)

    def _set_baud(self, baud: int) -> None:
        if baud != self._baud:
            time.sleep_ms(20)  # The answer must leave at the old rate.
            self._baud = baud
            try:
                machine.UART(0, baudrate=baud)
            except OSError:  # It sets the rate, and then finds that the REPL's UART has no driver.
                pass
