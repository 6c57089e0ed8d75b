"""Stands in for `time`: counted from 2000, with ticks that wrap."""

import time as _real

from . import world

_PERIOD = 1 << 30
_EPOCH = 946_684_800


def ticks_ms() -> int:
    return int(world.setup["ticks_ms"] + (world.now_us + world.start_up_us) // 1000) % _PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_ms(ms: int) -> None:
    world.sleep(ms * 1000)


def time_ns() -> int:
    return (world.now_us + world.rtc_offset_us) * 1000


def time() -> int:
    return time_ns() // 1_000_000_000


def gmtime(seconds: int) -> "tuple[int, ...]":
    return tuple(_real.gmtime(seconds + _EPOCH))[:8]


def mktime(fields: "tuple[int, ...]") -> int:
    """The computer's own would apply its time zone."""
    year, month, day, hour, minute, second = fields[:6]
    year, month = (year - 2001, month + 9) if month < 3 else (year - 2000, month - 3)
    days = 365 * year + year // 4 + (153 * month + 2) // 5 + day + 59
    return ((days * 24 + hour) * 60 + minute) * 60 + second
