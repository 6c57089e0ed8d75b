"""The sleep timer and the wake-up alarm."""

from _skyradio.clock import SAVED, Clock
from _skyradio.memory import Memory

_SLEEP_FADE_MS = 10_000


class Timers:
    def __init__(self, clock: Clock, memory: Memory) -> None:
        self._clock = clock
        self._memory = memory
        self._minute = -1
        self.sleep_ms = 0

    def sleep_is_due(self, passed_ms: int) -> bool:
        if not self.sleep_ms:
            return False
        self.sleep_ms = max(0, self.sleep_ms - passed_ms)
        return not self.sleep_ms

    def dim(self, volume: int) -> int:
        return volume * self.sleep_ms // _SLEEP_FADE_MS if 0 < self.sleep_ms < _SLEEP_FADE_MS else volume

    def alarm_is_due(self) -> bool:
        """The alarm is [local minute of the day, [[UTC minute since 2000, offset from then on], ...]]."""
        before, now = self._minute, self._clock.day * 1440 + self._clock.ms // 60_000
        self._minute = now
        alarm = self._memory.alarm
        if not alarm or not 0 < now - before <= 2 or self._clock.source == SAVED:
            return False
        # Comparing local minutes rings an alarm that the clocks skip in spring, at the moment they do.
        local_before, local_now = self._local(before), self._local(now)
        return bool((alarm[0] - local_before - 1) % 1440 < local_now - local_before)

    def _local(self, minute: int) -> int:
        changes = self._memory.alarm[1]
        offset: int = changes[0][1]
        for change in changes:
            if change[0] <= minute:
                offset = change[1]
        return minute + offset
