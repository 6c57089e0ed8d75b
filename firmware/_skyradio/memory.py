"""What the radio remembers on internal flash: the listener's choices, its place, and a short log."""

import json

from _skyradio.settings import load_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MEMORY_FILE = "memory.json"
LOG_ENTRIES = 12
_LOG_WIDTH = 72


class Memory:
    def __init__(self) -> None:
        stored = load_json(MEMORY_FILE)
        self.volume: int = stored.get("volume", 60)
        self.channel: str = stored.get("channel", "")
        self.position: int = stored.get("position", 0)
        self.alarm: Any = stored.get("alarm")
        self.light: bool = stored.get("light", True)
        # Each entry is [seconds since 2000, or 0 if unknown; text; times in a row].
        self.entries: list[list[Any]] = stored.get("log", [])
        self.now: Callable[[], int] = lambda: 0
        self.changed = False

    def log(self, message: str) -> None:
        message = message[:_LOG_WIDTH]
        repeats = self.entries.pop()[2] if self.entries and self.entries[-1][1] == message else 0
        self.entries = self.entries[1 - LOG_ENTRIES :] + [[self.now(), message, repeats + 1]]
        # A fault that repeats must not wear the flash out: its count goes with the next save.
        self.changed = self.changed or not repeats

    def save(self) -> None:
        self.changed = False
        stored = {
            "format": 1,
            "volume": self.volume,
            "channel": self.channel,
            "position": self.position,
            "alarm": self.alarm,
            "light": self.light,
            "log": self.entries,
        }
        try:
            with open(MEMORY_FILE, "w") as file:  # littlefs replaces the file on close, or not at all.
                json.dump(stored, file)
        except OSError:
            self.log("internal flash is full")
            self.changed = False
