"""UTC as a day and a millisecond, which stay small integers and so never allocate."""

import time

import machine

from _skyradio.card import DAY_MS
from _skyradio.ds3231 import DS3231
from _skyradio.memory import Memory
from _skyradio.recovery import Recovery
from _skyradio.settings import Settings

SOURCES = ("saved", "sync", "ntp", "ds3231")
SAVED, SYNC, NTP, CHIP = 0, 1, 2, 3
JUMP_MS = 2000
_CHIP_EVERY_MS = 3_600_000


def ms_between(day: int, ms: int, later_day: int, later_ms: int) -> int:
    """Exact up to a few days, and merely large beyond."""
    return max(-5, min(5, later_day - day)) * DAY_MS + later_ms - ms


class Clock:
    def __init__(self, settings: Settings, memory: Memory, recovery: Recovery) -> None:
        self._memory = memory
        self._recovery = recovery
        self._ticked = time.ticks_ms()
        self.day = self.ms = 0
        self.source = SAVED
        self.jumped = False
        self._chip: DS3231 | None = None
        self._chip_due_ms = self._chip_asked_ms = 0
        self._chip_second = -1
        self._chip_needs_setting = self._chip_has_run = False
        if recovery.clock_source:  # The board's own clock runs on through a reset.
            self._move(time.time_ns() // 1_000_000, recovery.clock_source)
        else:
            self._move(memory.position * 1000, SAVED)
        sda, scl = settings.pins["rtc_sda"], settings.pins["rtc_scl"]
        if sda is not None and scl is not None:
            self._find_chip(DS3231(sda, scl))

    def seconds(self) -> int:
        return self.day * 86_400 + self.ms // 1000

    def tick(self) -> None:
        now = time.ticks_ms()
        passed = time.ticks_diff(now, self._ticked)
        self._ticked = now
        self._chip_due_ms = max(self._chip_due_ms - passed, -_CHIP_EVERY_MS)
        self.ms += passed
        while self.ms >= DAY_MS:
            self.ms -= DAY_MS
            self.day += 1

    def set(self, ms_since_2000: int, source: int) -> None:
        self._move(ms_since_2000, source)
        self._chip_needs_setting = True

    def not_before(self, seconds: int) -> None:
        """Improve a guess: it cannot be earlier than the card was written."""
        if self.source == SAVED and self.seconds() < seconds:
            self._move(seconds * 1000, SAVED)

    def tend_chip(self) -> None:
        if self._chip is None:
            return
        try:
            if self._chip_needs_setting:
                if self.ms % 1000 < 60:  # Writing restarts the chip's second.
                    self._chip.write(self.seconds())
                    self._chip_needs_setting = False
                    self._chip_second, self._chip_due_ms = -1, _CHIP_EVERY_MS
            elif self._chip_due_ms <= 0:
                self._follow(self._chip)
        except (OSError, ValueError):
            self._distrust_chip()

    def _find_chip(self, chip: DS3231) -> None:
        try:
            seconds = chip.read()
        except OSError:
            return
        except ValueError:
            self._distrust_chip()
        else:
            self._move(seconds * 1000, CHIP)
        self._chip = chip

    def _follow(self, chip: DS3231) -> None:
        """The chip tells whole seconds, so wait for one to turn. That also shows that it runs."""
        second = chip.second()
        watched = self._chip_second >= 0 and self._chip_asked_ms - self._chip_due_ms < 100
        self._chip_asked_ms = self._chip_due_ms
        if not watched:  # After a stall there is no telling when the second turned.
            self._chip_second, self._chip_due_ms, self._chip_asked_ms = second, 0, 0
        elif second != self._chip_second:
            self._move(chip.read() * 1000, CHIP)
            self._chip_has_run = True
            self._chip_second, self._chip_due_ms = -1, _CHIP_EVERY_MS
        elif self._chip_due_ms < -1500:
            if self.source == CHIP and not self._chip_has_run:
                self._move(self._memory.position * 1000, SAVED)
            raise ValueError("stopped")

    def _distrust_chip(self) -> None:
        self._memory.log("the DS3231 has stopped: check its battery")
        self._chip_needs_setting = False
        self._chip_second, self._chip_due_ms = -1, _CHIP_EVERY_MS

    def _move(self, ms_since_2000: int, source: int) -> None:
        self.tick()
        day, ms = ms_since_2000 // DAY_MS, ms_since_2000 % DAY_MS
        self.jumped = self.jumped or abs(ms_between(self.day, self.ms, day, ms)) > JUMP_MS
        self.day, self.ms, self.source = day, ms, source
        year, month, date, hour, minute, second, weekday = time.gmtime(self.seconds())[:7]
        machine.RTC().datetime((year, month, date, weekday, hour, minute, second, ms % 1000 * 1000))
        self._recovery.clock_source = source
        self._recovery.save()
