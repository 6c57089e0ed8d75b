"""What the radio remembers: the listener's choices, its place, and a short log."""

from _skyradio.loading import unload
from _skyradio.wire import LOG_ENTRIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _skyradio.nvs import Nvs

_LOG_WIDTH = 72


class Memory:
    def __init__(self) -> None:
        self.volume, self.channel, self.position, self.light = 60, "", 0, True
        self.alarm: Any = None
        # The newest entry, and any before it that are not saved. Each is [seconds since 2000, or 0 if
        # unknown; text; times in a row].
        self.recent: list[list[Any]] = []
        self.logged = 0
        self.now: Callable[[], int] = lambda: 0
        self.changed = False

    def log(self, message: str) -> None:
        message, recent = message[:_LOG_WIDTH], self.recent
        repeats = recent.pop()[2] if recent and recent[-1][1] == message else 0
        self.recent = recent[1 - LOG_ENTRIES :] + [[self.now(), message, repeats + 1]]
        # A fault that repeats must not wear the flash out: its count goes with the next save.
        if not repeats:
            self.logged += 1
            self.changed = True

    def nvs(self) -> "Nvs":
        from _skyradio.nvs import Nvs

        unload("nvs")
        return Nvs(self)
