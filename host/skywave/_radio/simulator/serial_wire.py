"""The USB cable: a serial port on one end and a board on the other, at the real speed of its baud rate."""

import contextlib
import os
import select
import socket
import struct
import sys
import threading
import time
from collections.abc import Callable

from _skyradio.wire import BAUD

Tamper = Callable[[bytes], bytes]
_USB_LATENCY = 0.001


class _Pty:
    def __init__(self) -> None:
        assert sys.platform != "win32"
        import termios
        import tty

        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.name = os.ttyname(self._theirs)
        self._speed: Callable[[], int] = lambda: termios.tcgetattr(self._theirs)[5]
        self._rates = {
            getattr(termios, n): int(n[1:]) for n in dir(termios) if n[0] == "B" and n[1:].isdigit()
        }

    def baud(self) -> int | None:
        return self._rates.get(self._speed())

    def read(self) -> bytes:
        return os.read(self._ours, 256) if select.select([self._ours], [], [], 0.05)[0] else b""

    def write(self, data: bytes) -> None:
        os.write(self._ours, data)

    def close(self) -> None:
        os.close(self._ours)
        os.close(self._theirs)


class _SocketPort:
    """Windows has no pty, but pyserial opens such an address as it would a port."""

    def __init__(self) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self.name = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def baud(self) -> int | None:
        return None

    def read(self) -> bytes:
        if not select.select([self._client or self._server], [], [], 0.05)[0]:
            return b""
        if self._client is None:
            self._client = self._server.accept()[0]
            self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return b""
        with contextlib.suppress(OSError):
            if data := self._client.recv(256):
                return data
        self._client.close()
        self._client = None
        return b""

    def write(self, data: bytes) -> None:
        if client := self._client:
            client.sendall(data)

    def close(self) -> None:
        self._server.close()
        if self._client:
            self._client.close()


class SerialWire:
    """Programs open `name`. The board connects to `board_port`, and heads each write with its rate and size.

    Bytes are garbled when the two ends' rates differ, or exceed `max_baud`. `to_board` and `to_host` may be
    replaced, to damage what passes.
    """

    def __init__(self, speed: int = 1, max_baud: int = 921_600, pty: bool = sys.platform != "win32") -> None:
        self._speed, self._max_baud = speed, max_baud
        self._port = _Pty() if pty else _SocketPort()
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.settimeout(0.05)
        self._board: socket.socket | None = None
        self._closed = threading.Event()
        self.name: str = self._port.name
        self.board_port: int = self._server.getsockname()[1]
        self.baud = self.top_baud = BAUD
        self.to_board: Tamper = bytes
        self.to_host: Tamper = bytes
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._inward, self._outward)]
        for thread in self._threads:
            thread.start()

    def unplug(self) -> None:
        """The board loses its power with it."""
        if board := self._board:
            with contextlib.suppress(OSError):
                board.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._closed.set()
        self.unplug()
        for thread in self._threads:
            thread.join()
        self._server.close()
        self._port.close()

    def _inward(self) -> None:
        while not self._closed.is_set():
            if (data := self._port.read()) and (board := self._board):
                self._carry(self.to_board(data), board.sendall, 0)

    def _outward(self) -> None:
        while not self._closed.is_set():
            with contextlib.suppress(OSError):
                board = self._server.accept()[0]
                board.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._board = board
                with board, board.makefile("rb") as stream:
                    while len(head := stream.read(6)) == 6:
                        self.baud, size = struct.unpack("<IH", head)
                        self._carry(self.to_host(stream.read(size)), self._port.write, _USB_LATENCY)
            self._board = None

    def _carry(self, data: bytes, deliver: Callable[[bytes], object], latency: float) -> None:
        if self.baud > self._max_baud or self._port.baud() not in (None, self.baud):
            data = bytes(byte * 7 + 0x51 & 0xFF for byte in data[::2])
        elif len(data) > 64:
            self.top_baud = max(self.top_baud, self.baud)
        rate = self.baud / 10 * self._speed
        due, piece = time.perf_counter() + latency / self._speed, max(16, int(rate / 1000))
        for at in range(0, len(data), piece):
            due += len(data[at : at + piece]) / rate
            time.sleep(max(0, due - time.perf_counter()))
            with contextlib.suppress(OSError):  # Nobody is at that end, so it is lost.
                deliver(data[at : at + piece])
