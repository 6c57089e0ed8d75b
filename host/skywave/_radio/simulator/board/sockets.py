"""Stands in for `socket`. TCP stays on loopback, and DNS and NTP are answered without leaving the process."""

import select as _real_select
import socket as _real_socket
import struct

from . import world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

AF_INET, SOCK_STREAM, SOCK_DGRAM = 2, 1, 2
SOL_SOCKET, SO_REUSEADDR = _real_socket.SOL_SOCKET, _real_socket.SO_REUSEADDR
_select: "Any" = _real_select
_ENOBUFS = 105
# A request is one frame at a time, so this is the low end of what a connection can hold.
_CONNECTION_RAM = 4000
_NO_DELAY = (6, 1, 1)


def loopback(port: int) -> "Any":
    return _real_socket.getaddrinfo("127.0.0.1", port)[0][-1]


class Stream:
    """A TCP socket with MicroPython's methods."""

    def __init__(self, real: "Any" = None, ram: int = 0) -> None:
        if not world.take_ram(ram):
            raise OSError(_ENOBUFS)
        self._ram = ram
        self.real: Any = real or _real_socket.socket()
        self.real.setsockopt(*_NO_DELAY)

    def setsockopt(self, level: int, option: int, value: int) -> None:
        self.real.setsockopt(level, option, value)

    def listen(self, backlog: int) -> None:
        self.real.listen(backlog)
        if world.ON_MICROPYTHON:
            self._poller = _select.poll()
            self._poller.register(self.real, _select.POLLIN)

    def setblocking(self, blocking: bool) -> None:
        self.real.setblocking(blocking)

    def close(self) -> None:
        world.take_ram(-self._ram)
        self._ram = 0
        self.real.close()

    def bind(self, address: "Any") -> None:
        self.real.bind(loopback(world.setup["wifi_port"]))

    def accept(self) -> "tuple[Stream, None]":
        return Stream(self.real.accept()[0], _CONNECTION_RAM), None

    def ready(self) -> bool:
        if not world.ON_MICROPYTHON:
            return bool(_select.select([self.real], [], [], 0)[0])
        for _ in self._poller.ipoll(0):
            return True
        return False

    def readinto(self, buffer: "Any") -> "Any":
        if world.ON_MICROPYTHON:
            return self.real.readinto(buffer)
        return self.real.recv_into(buffer) if self.ready() else None

    def write(self, data: bytes) -> "Any":
        if world.ON_MICROPYTHON:
            return self.real.write(data)
        return self.real.send(data) if _select.select([], [self.real], [], 0)[1] else None


class _Datagrams:
    _answer = b""

    def setblocking(self, blocking: bool) -> None:
        pass

    def close(self) -> None:
        pass

    def sendto(self, query: bytes, address: "tuple[str, int]") -> None:
        self._due_us = world.now_us + 40_000
        if not world.setup["internet"]:
            return
        if address[1] == 53:
            record = b"\xc0\x0c" + struct.pack(">HHIH", 1, 1, 60, 4) + b"\x7f\0\0\2"
            self._answer = query[:2] + b"\x81\x80\0\1\0\1" + query[8:] + record
        elif address == ("127.0.0.2", 123):
            seconds, ms = divmod(world.true_ms() + 20, 1000)
            sent = struct.pack(">II", (seconds + 3_155_673_600) & 0xFFFFFFFF, (ms << 32) // 1000)
            self._answer = b"\x24\2" + bytes(22) + query[40:48] + sent + sent

    def read(self, size: int) -> "bytes | None":
        return self._answer if self._answer and world.now_us >= self._due_us else None


def socket(family: int = AF_INET, kind: int = SOCK_STREAM) -> "Any":
    return Stream() if kind == SOCK_STREAM else _Datagrams()
