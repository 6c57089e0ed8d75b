"""Keeps the radio's memory on internal flash.

Erasing a flash sector makes the sound stutter, and rewriting a file erases one. NVS appends to a page
instead, and erases only when that is full.
"""

import json
import time

import esp32

from _skyradio.memory import Memory
from _skyradio.wire import LOG_ENTRIES, LOG_PAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A number takes one of a page's 126 entries, and anything else three or more.
_NUMBERS, _OTHERS = ("volume", "position", "logged"), ("channel", "alarm", "light")
_ALL_ENTRIES = 6 * 126
_BLOB_BYTES = 320
_ERASE_MS = 15
# NVS numbers are signed, and the position outgrows that in 2068.
_WRAP = 1 << 32


class Nvs:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._nvs = esp32.NVS("skywave")

    def load(self, stored: "dict[str, Any]") -> None:
        """`stored` gives what NVS does not hold."""
        memory = self._memory
        for key in _NUMBERS + _OTHERS:
            try:
                is_number = key in _NUMBERS
                stored[key] = self._nvs.get_i32(key) % _WRAP if is_number else json.loads(self._blob(key))
            except (OSError, ValueError):
                pass
            setattr(memory, key, stored.get(key, getattr(memory, key)))
        if memory.logged:
            memory.recent = json.loads(self._entries(1, 0))
        else:
            memory.recent = stored.get("log", [])
            memory.logged = len(memory.recent)

    def save(self) -> None:
        """NVS writes only the values that differ."""
        memory, nvs = self._memory, self._nvs
        try:
            for age in range(len(memory.recent), 0, -1):
                nvs.set_blob(self._log_key(age), _dumps(memory.recent[-age]))
            for key in _NUMBERS:
                nvs.set_i32(key, (getattr(memory, key) + _WRAP // 2) % _WRAP - _WRAP // 2)
            for key in _OTHERS:
                nvs.set_blob(key, _dumps(getattr(memory, key)))
            nvs.commit()
            memory.recent = memory.recent[-1:]
        except OSError:
            memory.log("internal flash is full")
        memory.changed = False

    def make_room(self) -> None:
        """While nothing is heard: fill the page until NVS erases another, so that it need not do so later."""
        try:
            for number in range(_ALL_ENTRIES):
                began = time.ticks_ms()
                self._nvs.set_i32("filling", number)
                if time.ticks_diff(time.ticks_ms(), began) > _ERASE_MS:
                    return
        except OSError:
            pass

    def log(self, payload: memoryview) -> bytes:
        """The request: all of it, or the page whose number is given, which needs less heap in one piece."""
        if len(payload):
            return self._entries(LOG_PAGE * (payload[0] + 1), LOG_PAGE * payload[0])
        return self._entries(LOG_ENTRIES, 0)

    def _entries(self, count: int, skip: int) -> bytes:
        """Of the newest `count`, all but the newest `skip`. As JSON, oldest first."""
        entries, recent = [], self._memory.recent
        for age in range(min(count, self._memory.logged, LOG_ENTRIES), skip, -1):
            try:
                entries.append(_dumps(recent[-age]) if age <= len(recent) else self._blob(self._log_key(age)))
            except OSError:
                pass
        return b"[" + b",".join(entries) + b"]"

    def _log_key(self, age: int) -> str:
        return "log" + str((self._memory.logged - age) % LOG_ENTRIES)

    def _blob(self, key: str) -> bytes:
        buffer = bytearray(_BLOB_BYTES)
        return bytes(buffer[: self._nvs.get_blob(key, buffer)])


def _dumps(value: "Any") -> bytes:
    return json.dumps(value).encode()
