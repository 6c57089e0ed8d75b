"""The board's surroundings and its time, which passes only by sleeping and by modelled costs.

A busy computer therefore cannot cause an underrun, and a fast one cannot hide one.
"""

import gc
import json
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ON_MICROPYTHON = sys.implementation.name == "micropython"

with open(sys.argv[1]) as _file:  # noqa: PTH123
    setup: "dict[str, Any]" = json.load(_file)

now_us = start_up_us = 0
has_started = False
powered = True
watchdog_us = watchdog_fed_us = 0
rtc_offset_us: int = setup["rtc_ms"] * 1000
rtc_memory = bytes(setup["rtc_memory"])
counts = {
    "underruns": 0, "stutters": 0, "erases": 0, "sector_reads": 0, "sector_writes": 0, "stalls": 0,
    "serial_overflow": 0, "ram_taken": 0, "ram_refused": 0,
}  # fmt: skip

_real_time: "Any" = time
_wall_us = _real_time.ticks_us if ON_MICROPYTHON else lambda: time.perf_counter_ns() // 1000
_sleep_us = _real_time.sleep_us if ON_MICROPYTHON else lambda us: time.sleep(us / 1e6)
_began_us = _wall_us()


def tell(event: str, **details: "Any") -> None:
    """Send the host one line."""
    details["event"] = event
    details["ms"] = now_us // 1000
    sys.stderr.write(json.dumps(details) + "\n")


def stop(reason: str) -> None:
    global powered
    if powered:
        powered = False
        rtc_ms = (now_us + rtc_offset_us) // 1000
        tell("stop", reason=reason, counts=counts, rtc_ms=rtc_ms, rtc_memory=list(rtc_memory))
    raise SystemExit


def spend(us: int) -> None:
    global now_us
    now_us += us
    if watchdog_us and now_us - watchdog_fed_us > watchdog_us:
        stop("watchdog")
    changes = setup["changes"]
    while changes and changes[0][0] * 1000 <= now_us:
        _, name, value = changes.pop(0)
        setup[name] = value


def spend_on_start_up(us: int) -> None:
    """Until the board first looks at its clock, only its ticks show this. So it tunes in on time."""
    global start_up_us
    if has_started:
        spend(us)
    else:
        start_up_us += us


def sleep(us: int) -> None:
    """Also waits for the wall clock. After a hold-up it catches up at double speed, not in a rush."""
    spend(us)
    speed = setup["speed"]
    if speed:
        _sleep_us(max(now_us // speed - (_wall_us() - _began_us), us // speed // 2))


def heap_used() -> int:
    """By the firmware, on MicroPython."""
    collector: Any = gc
    collector.collect()
    return int(setup["heap_bytes"] - collector.mem_free())


def free_ram() -> int:
    """Outside Python's heap."""
    return int(setup["system_ram"]) - counts["ram_taken"]


def take_ram(size: int) -> bool:
    """Says whether there was that much. A negative size gives it back."""
    fits = size <= free_ram()
    counts["ram_taken" if fits else "ram_refused"] += size
    return fits


def true_ms() -> int:
    """The real time in this world, since 2000."""
    return int(setup["true_ms"]) + now_us * (1_000_000 + int(setup["clock_ppm"])) // 1_000_000_000
