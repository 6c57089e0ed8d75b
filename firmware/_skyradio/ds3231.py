"""The optional battery-backed clock."""

import time

from machine import Pin, SoftI2C

from _skyradio.clock import CHIP, SAVED, Clock
from _skyradio.memory import Memory

_ADDRESS = 0x68
_STATUS = 0x0F
_STOPPED = 0x80


class DS3231:
    def __init__(self, sda: int, scl: int, clock: Clock, memory: Memory) -> None:
        self._bus = SoftI2C(scl=Pin(scl), sda=Pin(sda), freq=100_000)
        self._clock = clock
        self._memory = memory
        self._second = -1
        self._seen_at = self._asked_at = time.ticks_ms()

    def find(self) -> bool:
        """Takes the time from it, and says whether one is fitted."""
        try:
            self._clock.move(self._read() * 1000, CHIP)
        except OSError:
            return False
        except ValueError:
            self._complain()
        return True

    def tend(self) -> bool:
        """Sets it or follows it, and says whether that is still under way."""
        clock = self._clock
        try:
            if not clock.chip_needs_setting:
                return self._follow()
            if clock.ms % 1000 >= 60:  # Writing restarts the chip's second.
                return True
            self._write(clock.seconds())
        except (OSError, ValueError):
            self._complain()
        return False

    def _follow(self) -> bool:
        """The chip tells whole seconds, so wait for one to turn. That also shows that it runs."""
        clock, second, now = self._clock, self._bus.readfrom_mem(_ADDRESS, 0, 1)[0], time.ticks_ms()
        watched = self._second >= 0 and time.ticks_diff(now, self._asked_at) < 100
        self._asked_at = now
        if not watched:  # After a stall there is no telling when the second turned.
            self._second, self._seen_at = second, now
        elif second != self._second:
            clock.move(self._read() * 1000, CHIP)
            clock.chip_has_run = True
            return False
        elif time.ticks_diff(now, self._seen_at) > 1500:
            if clock.source == CHIP and not clock.chip_has_run:
                clock.move(self._memory.position * 1000, SAVED)
            raise ValueError("stopped")
        return True

    def _complain(self) -> None:
        self._memory.log("the DS3231 has stopped: check its battery")

    def _read(self) -> int:
        """Seconds since 2000. ValueError if it has stopped since it was set, or holds no date."""
        raw = self._bus.readfrom_mem(_ADDRESS, 0, 16)
        second, minute, hour, _, day, month, year = [(byte >> 4) * 10 + (byte & 15) for byte in raw[:7]]
        is_date = second < 60 and minute < 60 and hour < 24 and 0 < day < 32 and 0 < month < 13 and year > 0
        if raw[_STATUS] & _STOPPED or not is_date:
            raise ValueError("stopped")
        return time.mktime((2000 + year, month, day, hour, minute, second, 0, 0))

    def _write(self, seconds: int) -> None:
        year, month, day, hour, minute, second, weekday = time.gmtime(seconds)[:7]
        fields = (second, minute, hour, weekday + 1, day, month, year - 2000)
        self._bus.writeto_mem(_ADDRESS, 0, bytes([field // 10 << 4 | field % 10 for field in fields]))
        # The control register, so that it runs on its battery; then the status, to clear the stop flag.
        self._bus.writeto_mem(_ADDRESS, _STATUS - 1, b"\x1c\x00")
