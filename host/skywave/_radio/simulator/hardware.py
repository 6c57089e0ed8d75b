"""What a simulated board is fitted with, and what goes wrong with it."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

# A WROOM's 56 KiB holds 56,000 bytes of objects. MicroPython's start-up and its file system take about
# 2,000 of them, and the table of the firmware's names, which the stand-in board does not charge for, 2,300.
# An S3 starts with 64 KiB, and has the RAM to double it.
_HEAP_BYTES = {"esp32": 56_000 - 4300, "esp32s3": 128_000 - 4300}
# How much more the firmware needs on 64 bits than on 32. See tools/bench_heap.py.
_GROWTH_ON_64_BITS = 1.38
# As reported of a WROOM. An S3 has no less, even with its heap doubled.
_SYSTEM_RAM = 150_000


@dataclass(frozen=True)
class Hardware:
    """The board's process reads these under the same names, and `changes` can alter them as it runs."""

    chip: Literal["esp32", "esp32s3"] = "esp32"
    heap_bytes: int | None = None
    """Python's heap, in the interpreter's own bytes. By default, what stands for the chip's."""
    system_ram: int = _SYSTEM_RAM
    """What is free outside that heap at power-on."""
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
    out_after_writes: int = 0
    """When the card is pulled."""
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

    def settings(self, bits: int) -> dict[str, Any]:
        """As the board's process reads them, on an interpreter of that width."""
        heap_bytes = round(_HEAP_BYTES[self.chip] * (_GROWTH_ON_64_BITS if bits == 64 else 1))
        return asdict(self) | {
            "heap_bytes": self.heap_bytes or heap_bytes,
        }
