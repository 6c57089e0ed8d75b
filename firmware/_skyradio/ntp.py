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
    """One attempt to set the clock."""

    def __init__(self, host: str, name_server: str, clock: Clock) -> None:
        self._clock = clock
        self.has_set_clock = False
        labels = b"".join([bytes([len(label)]) + label for label in host.encode().split(b".")])
        self._ask(os.urandom(2) + b"\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1", name_server, 53)

    def turn(self) -> bool:
        """Says whether it is still waiting."""
        waited = time.ticks_diff(time.ticks_ms(), self._asked_at)
        answer = self._socket.read(256)
        if answer:
            self._take(answer, waited)
        elif waited > _ANSWER_MS:
            self._close()
        return self._socket is not None

    def _ask(self, query: bytes, address: str, port: int) -> None:
        self._query, self._asked_at = query, time.ticks_ms()
        self._socket: Any = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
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
            self.has_set_clock = True

    def _close(self) -> None:
        self._socket.close()
        self._socket = None
