"""The optional battery-backed clock."""

import time

from machine import Pin, SoftI2C

_ADDRESS = 0x68
_STATUS = 0x0F
_STOPPED = 0x80


class DS3231:
    """Its methods raise OSError if no chip answers."""

    def __init__(self, sda: int, scl: int) -> None:
        self._bus = SoftI2C(scl=Pin(scl), sda=Pin(sda), freq=100_000)
        self._second = bytearray(1)

    def read(self) -> int:
        """Seconds since 2000. ValueError if it has stopped since it was set, or holds no date."""
        raw = self._bus.readfrom_mem(_ADDRESS, 0, 16)
        second, minute, hour, _, day, month, year = [(byte >> 4) * 10 + (byte & 15) for byte in raw[:7]]
        is_date = second < 60 and minute < 60 and hour < 24 and 0 < day < 32 and 0 < month < 13 and year > 0
        if raw[_STATUS] & _STOPPED or not is_date:
            raise ValueError("stopped")
        return time.mktime((2000 + year, month, day, hour, minute, second, 0, 0))

    def second(self) -> int:
        self._bus.readfrom_mem_into(_ADDRESS, 0, self._second)
        return self._second[0]

    def write(self, seconds: int) -> None:
        year, month, day, hour, minute, second, weekday = time.gmtime(seconds)[:7]
        fields = (second, minute, hour, weekday + 1, day, month, year - 2000)
        self._bus.writeto_mem(_ADDRESS, 0, bytes([field // 10 << 4 | field % 10 for field in fields]))
        # The control register, so that it runs on its battery; then the status, to clear the stop flag.
        self._bus.writeto_mem(_ADDRESS, _STATUS - 1, b"\x1c\x00")
