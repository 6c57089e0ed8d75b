"""Time from the internet. The board's own DNS and ntptime would block the loop, so this asks by itself."""

import os
import socket
import struct
import time

from _skyradio.clock import NTP, Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ANSWER_MS = 3000
_RETRY_MS = 60_000
_REFRESH_MS = 6 * 3_600_000


def address_in(query: bytes, answer: bytes) -> str:
    """The first IPv4 address in a DNS answer, or nothing."""
    at = len(query) if answer[:2] == query[:2] else len(answer)
    while at + 12 <= len(answer):
        if 0 < answer[at] < 192:  # A label of the record's name.
            at += answer[at] + 1
            continue
        at += 2 if answer[at] else 1
        kind, _, _, size = struct.unpack_from(">HHIH", answer, at)
        at += 10 + size
        if (kind, size) == (1, 4) and at <= len(answer):
            return ".".join([str(byte) for byte in answer[at - 4 : at]])
    return ""


class Ntp:
    def __init__(self, host: str, clock: Clock, wlan: "Any") -> None:
        self._host = host
        self._clock = clock
        self._wlan = wlan
        self._socket: Any = None
        self._query = b""
        self._asked_at, self._wait_ms = time.ticks_ms(), 0

    def turn(self, connected: bool) -> None:
        waited = time.ticks_diff(time.ticks_ms(), self._asked_at)
        if self._socket:
            answer = self._socket.read(256)
            if answer:
                self._take(answer, waited)
            elif waited > _ANSWER_MS:
                self._close()
        elif waited >= self._wait_ms:
            self._asked_at, self._wait_ms = time.ticks_ms(), 0
            if connected and self._host:
                self._wait_ms = _RETRY_MS
                labels = b"".join([bytes([len(label)]) + label for label in self._host.encode().split(b".")])
                query = os.urandom(2) + b"\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1"
                self._ask(query, self._wlan.ifconfig()[3], 53)

    def _ask(self, query: bytes, address: str, port: int) -> None:
        self._query, self._asked_at = query, time.ticks_ms()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.sendto(query, (address, port))

    def _take(self, answer: bytes, waited_ms: int) -> None:
        self._close()
        if self._query[-2:] == b"\0\1":
            address = address_in(self._query, answer)
            if address:  # The server returns the last eight bytes, which shows that it saw the question.
                self._ask(b"\x23" + bytes(39) + os.urandom(7) + b"\0", address, 123)
        elif (
            len(answer) >= 48 and answer[24:32] == self._query[40:] and answer[0] < 192 and 0 < answer[1] < 16
        ):
            seconds, fraction = struct.unpack_from(">IH", answer, 40)
            since_2000 = (seconds - 3_155_673_600) & 0xFFFFFFFF  # NTP's count wraps in 2036.
            self._clock.set(since_2000 * 1000 + fraction * 1000 // 65_536 + waited_ms // 2, NTP)
            self._wait_ms = _REFRESH_MS

    def _close(self) -> None:
        self._socket.close()
        self._socket = None
