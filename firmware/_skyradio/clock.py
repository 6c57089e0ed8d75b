"""UTC as a day and a millisecond, which stay small integers and so never allocate."""

import time

import machine

from _skyradio.card import DAY_MS
from _skyradio.loading import unload
from _skyradio.memory import Memory
from _skyradio.recovery import Recovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.ds3231 import DS3231
    from _skyradio.settings import Settings

SOURCES = ("saved", "sync", "ntp", "ds3231")
SAVED, SYNC, NTP, CHIP = 0, 1, 2, 3
JUMP_MS = 2000
_CHIP_EVERY_MS = 3_600_000


def ms_between(day: int, ms: int, later_day: int, later_ms: int) -> int:
    """Exact up to a few days, and merely large beyond."""
    return max(-5, min(5, later_day - day)) * DAY_MS + later_ms - ms


class Clock:
    def __init__(self, settings: "Settings", memory: Memory, recovery: Recovery) -> None:
        self._memory = memory
        self._recovery = recovery
        self._ticked = time.ticks_ms()
        self.day = self.ms = 0
        self.source = SAVED
        self.jumped = False
        self._pins = settings.pins
        self._chip: DS3231 | None = None
        self._chip_due_ms = 0
        self.chip_needs_setting = self.chip_has_run = False
        if recovery.clock_source:  # The board's own clock runs on through a reset.
            self.move(time.time_ns() // 1_000_000, recovery.clock_source)
        else:
            self.move(memory.position * 1000, SAVED)
        self._has_chip = (
            None not in (self._pins["rtc_sda"], self._pins["rtc_scl"]) and self._load_chip().find()
        )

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
        self.move(ms_since_2000, source)
        self.chip_needs_setting = True

    def not_before(self, seconds: int) -> None:
        """Improve a guess: it cannot be earlier than the card was written."""
        if self.source == SAVED and self.seconds() < seconds:
            self.move(seconds * 1000, SAVED)

    def tend_chip(self, syncing: bool) -> None:
        """Its code is loaded for a second or two each hour, when no sync needs the room."""
        if not (self._has_chip and (self.chip_needs_setting or (self._chip_due_ms <= 0 and not syncing))):
            self._chip = None
            return
        self._chip = self._chip or self._load_chip()
        if not self._chip.tend():
            self._chip_due_ms, self.chip_needs_setting = _CHIP_EVERY_MS, False

    def _load_chip(self) -> "DS3231":
        from _skyradio.ds3231 import DS3231

        unload("ds3231")
        return DS3231(self._pins["rtc_sda"], self._pins["rtc_scl"], self, self._memory)

    def move(self, ms_since_2000: int, source: int) -> None:
        self.tick()
        day, ms = ms_since_2000 // DAY_MS, ms_since_2000 % DAY_MS
        self.jumped = self.jumped or abs(ms_between(self.day, self.ms, day, ms)) > JUMP_MS
        self.day, self.ms, self.source = day, ms, source
        year, month, date, hour, minute, second, weekday = time.gmtime(self.seconds())[:7]
        machine.RTC().datetime((year, month, date, weekday, hour, minute, second, ms % 1000 * 1000))
        self._recovery.clock_source = source
        self._recovery.save()
