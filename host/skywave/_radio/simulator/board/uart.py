"""Stands in for standard input and output on the board: a 259-byte ring that drops what does not fit."""

import struct

from . import world
from .console import Console
from .sockets import Stream, loopback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RING = 259
_FIFO = 128
# A poll and a read in Python, estimated for the board.
_US_PER_BYTE = 45


class _Port:
    def __init__(self) -> None:
        self.buffer = self
        self.baud = 115_200
        self._interrupt = 3
        self._ring, self._arrived = bytearray(_RING), bytearray(_RING)
        self._first = self._count = self._fetched_us = 0
        self._wire: Stream | None = None
        if world.setup["serial_port"]:
            self._wire = Stream()
            self._wire.real.connect(loopback(world.setup["serial_port"]))
            self._wire.real.setblocking(False)
            self.write(b"")

    def set_interrupt(self, byte: int) -> None:
        self._interrupt = byte

    def ready(self) -> bool:
        if self._wire and world.now_us - self._fetched_us >= 1000:
            self._fetched_us = world.now_us
            try:
                count = self._wire.readinto(self._arrived)
                while count:
                    for at in range(count):
                        self._receive(self._arrived[at])
                    count = self._wire.readinto(self._arrived)
            except OSError:
                count = 0
            if count == 0:
                world.stop("unplugged")
        return self._count > 0

    def _receive(self, byte: int) -> None:
        if byte == self._interrupt:
            raise KeyboardInterrupt
        if self._count == _RING:
            world.counts["serial_overflow"] += 1
        else:
            self._ring[(self._first + self._count) % _RING] = byte
            self._count += 1

    def readinto(self, buffer: "Any") -> None:
        for at in range(len(buffer)):
            while not self._count and not self.ready():
                world.sleep(1000)
            buffer[at] = self._ring[self._first]
            self._first, self._count = (self._first + 1) % _RING, self._count - 1
            world.spend(_US_PER_BYTE)

    def write(self, data: bytes) -> None:
        """The wire is told the rate with each write. What the UART's own buffer cannot hold blocks."""
        if self._wire:
            try:
                self._wire.write(struct.pack("<IH", self.baud, len(data)))
                self._wire.write(data)
            except OSError:
                world.stop("unplugged")
        world.spend(max(0, len(data) - _FIFO) * 10_000_000 // self.baud)

    def print(self, text: str) -> None:
        self.write(text.encode() + b"\r\n")


port: "Any" = Console() if world.setup["console"] else _Port()


def UART(number: int, *, baudrate: int) -> None:
    """The REPL's UART has no driver, which the constructor finds out only after it has set the rate."""
    port.baud = baudrate
    port.write(b"E (1234) uart: uart_set_rx_full_threshold(1760): call uart_driver_install API first\r\n")
    raise OSError(-0x103, "ESP_ERR_INVALID_STATE")
