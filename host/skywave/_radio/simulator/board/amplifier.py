"""Stands in for `machine.I2S`. What it is given goes to standard output, with silence where it ran dry."""

import sys

from . import world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DMA_BUFFER = 512
# Its descriptor, its place in the queue and the allocator's own words.
_RAM_PER_BUFFER = 32
_SILENCE = bytes(64)
# Reading and decoding a block is estimated at 1 ms on the board.
_BYTES_PER_US = 2
_out: "Any" = sys.stdout.buffer


class I2S:
    TX, MONO = 1, 0
    latest: "Any" = None

    def __init__(
        self, number: int, *, mode: int, bits: int, format: int, rate: int, ibuf: int, **pins: "Any"
    ) -> None:
        if (mode, bits, format, rate) != (I2S.TX, 16, I2S.MONO, 32_000):
            raise ValueError("the stand-in amplifier takes 16-bit mono at 32 kHz")
        self._capacity = max(2, ibuf // _DMA_BUFFER) * _DMA_BUFFER
        self._ram = self._capacity + self._capacity // _DMA_BUFFER * _RAM_PER_BUFFER
        if not world.take_ram(self._ram):
            raise OSError(12, "ESP_ERR_NO_MEM")
        self._blocking = True
        self._began_us = -1
        self._loud_until = -self._capacity
        self.written = 0
        I2S.latest = self

    def ready(self) -> bool:
        self._blocking = False
        return self._room() > 0

    def write(self, buffer: "Any", offset: int, size: int) -> int:
        if self._began_us < 0:
            self._began_us = world.now_us
        dry = self._room() - self._capacity
        if dry > 0:
            world.counts["underruns"] += 1
            for _ in range(dry // len(_SILENCE) + 1):
                self._emit(_SILENCE, 0, len(_SILENCE))
        while self._blocking and self._room() < size:
            world.sleep(1000)
        size = min(size, self._room())
        if buffer[0] or buffer[len(buffer) // 3] or buffer[len(buffer) // 2]:
            self._loud_until = self.written + size
        self._emit(buffer, offset, size)
        world.spend(size // _BYTES_PER_US)
        return size

    def deinit(self) -> None:
        world.take_ram(-self._ram)
        I2S.latest = None

    def holds_sound(self) -> bool:
        return self.played() < self._loud_until

    def _room(self) -> int:
        return self._capacity - self.written + self.played() // _DMA_BUFFER * _DMA_BUFFER

    def played(self) -> int:
        if self._began_us < 0:
            return 0
        return (world.now_us - self._began_us) * (1_000_000 + int(world.setup["i2s_ppm"])) // 15_625_000

    def _emit(self, buffer: "Any", offset: int, size: int) -> None:
        limit = world.setup["sound_bytes"]
        if limit:
            size = min(size, limit - self.written)
        if world.setup["capture"]:
            if world.ON_MICROPYTHON:
                _out.write(buffer, offset, size)
            else:
                _out.write(memoryview(buffer).cast("B")[offset : offset + size])
        self.written += size
        if limit and self.written == limit:
            world.stop("done")
