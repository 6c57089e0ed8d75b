"""What a simulated board is fitted with, and what goes wrong with it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal


@dataclass(frozen=True)
class Hardware:
    """The board's process reads these under the same names, and `changes` can alter them as it runs."""

    chip: Literal["esp32", "esp32s3"] = "esp32"
    heap_bytes: int = 100_128
    """What `-X heapsize=100k` leaves free: with 64-bit objects, about the 56 KiB that an ESP32 can spare."""
    folder: Path | None = None
    """The card, as a folder."""
    image: Path | None = None
    """The card, as a disk image: needs MicroPython, and brings delays and the faults below."""
    read_only: bool = False
    card_in: bool = True
    card_max_hz: int = 20_000_000
    bad_sectors: tuple[int, ...] = ()
    stall_ms: int = 0
    stall_every: int = 64
    """Sector writes from one stall to the next."""
    cut_after_writes: int = 0
    write_log: Path | None = None
    """Receives every sector written: its number in four bytes, then its contents."""
    ds3231: Literal["", "running", "stopped", "frozen"] = "running"
    clock_ppm: int = 0
    """How slow the board's crystal runs."""
    i2s_ppm: int = 0
    """How fast the sound plays, by the board's own clock."""
    ticks_ms: int = 2**30 - 5000
    """Starts five seconds before it wraps."""
    wifi_in_reach: bool = True
    internet: bool = False
    """Whether the stand-in network answers DNS and NTP. No packet leaves the process."""
    knob: int = 0
    button_down: bool = False
    speed: int = 0
    """Times real time; 0 is as fast as it can."""
    changes: tuple[tuple[int, str, Any], ...] = field(default=())
    """(milliseconds from power-on, field, value), in order."""
