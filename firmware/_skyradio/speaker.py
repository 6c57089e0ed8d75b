"""Feeds the amplifier. Nothing here allocates once it has started."""

import select
import time
from array import array

from machine import I2S, Pin

from _skyradio.adpcm import UNITY, decode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.settings import Settings

_BYTES_PER_MS = 64
# The volume takes about a second to cross its whole range, so a knob makes no zipper noise.
_GAIN_STEP = 512


class Speaker:
    def __init__(self, settings: "Settings", ring_bytes: int) -> None:
        self.ring_bytes = ring_bytes
        pins = settings.pins
        self._i2s = I2S(
            0,
            sck=Pin(pins["i2s_bclk"]),
            ws=Pin(pins["i2s_lrc"]),
            sd=Pin(pins["i2s_din"]),
            mode=I2S.TX,
            bits=16,
            format=I2S.MONO,
            rate=32_000,
            ibuf=ring_bytes,
        )
        # Until it has been polled once, a write blocks.
        poller = select.poll()
        poller.register(self._i2s, select.POLLOUT)
        poller.poll(0)
        self._swap = int(settings.swap_samples)
        self._samples = array("h", range(1018))
        self._odd = self._sent = self._size = 0
        self._queued = -1
        self._counted_at = time.ticks_ms()
        self._gain = self._wanted_gain = 0
        self.underruns = 0

    def set_volume(self, percent: int) -> None:
        self._wanted_gain = percent * percent * UNITY // 10_000
        if self._queued < 0:
            self._gain = self._wanted_gain

    def queued_ms(self) -> int:
        """How long until a block given now is heard. The driver tells neither this nor of underruns."""
        now = time.ticks_ms()
        if self._queued > 0:
            self._queued -= time.ticks_diff(now, self._counted_at) * _BYTES_PER_MS
            if self._queued <= 0:
                self._queued = 0
                self.underruns += 1
        self._counted_at = now
        return (max(self._queued, 0) + self._size - self._sent) // _BYTES_PER_MS

    def wants_more(self) -> bool:
        """Hand the driver what is waiting, and say whether it took it all."""
        if self._sent < self._size:
            self.queued_ms()
            # A stream's write takes an offset and a length, which saves making a slice.
            taken = self._i2s.write(self._samples, self._sent, self._size - self._sent) or 0  # type: ignore[call-arg]
            self._sent += taken
            self._queued = self.ring_bytes if self._sent < self._size else max(self._queued, 0) + taken
        return self._sent == self._size

    def play(self, block: bytearray, level_from: int, level_to: int) -> None:
        """Decode one block. Call it only when wants_more() is true."""
        before = self._gain
        self._gain += max(-_GAIN_STEP, min(_GAIN_STEP, self._wanted_gain - before))
        # A block has an odd number of samples and the driver takes pairs, so one waits for the next block.
        if self._odd:
            self._samples[self._swap] = self._samples[1016 ^ self._swap]
        gain_from, gain_to = level_from * before >> 14, level_to * self._gain >> 14
        decode(block, self._samples, self._odd, self._swap, gain_from, gain_to)
        self._sent, self._size = 0, 2036 if self._odd else 2032
        self._odd ^= 1

    def close(self) -> None:
        self._i2s.deinit()
