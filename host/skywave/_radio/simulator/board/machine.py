"""Stands in for `machine`."""

from . import clocks, world
from .amplifier import I2S
from .sdcard import SDCard
from .uart import UART

__all__ = ["I2S", "UART", "SDCard"]

PWRON_RESET, HARD_RESET, WDT_RESET = 1, 2, 3
_ENODEV = 19
_setup = world.setup


def freq(hz: int) -> None:
    pass


def reset() -> None:
    world.stop("reset")


def reset_cause() -> int:
    return {"power": PWRON_RESET, "reset": HARD_RESET, "watchdog": WDT_RESET}[_setup["reset_cause"]]


class Pin:
    IN, OUT, PULL_UP = 1, 3, 2
    levels: "dict[int, int]" = {}  # noqa: RUF012

    def __init__(self, number: int, mode: int = 0, pull: int = 0, *, value: int = 0) -> None:
        self.number = number
        if mode == Pin.OUT:
            self.value(value)

    def value(self, level: "int | None" = None) -> int:
        if level is not None:
            Pin.levels[self.number] = level
        return int(not _setup["button_down"])


class ADC:
    ATTN_11DB = 3

    def __init__(self, pin: Pin, *, atten: int) -> None:
        self._noise = 1

    def read_u16(self) -> int:
        self._noise = self._noise * 75 % 65_537
        return max(0, min(65_535, int(_setup["knob"]) + self._noise % 2001 - 1000))


class WDT:
    def __init__(self, *, timeout: int) -> None:
        self.announced = False
        world.watchdog_us, world.watchdog_fed_us = timeout * 1000, world.now_us

    def feed(self) -> None:
        if not self.announced and world.now_us > 1_000_000:  # By then it has joined the network.
            self.announced = True
            world.tell("running")
        world.watchdog_fed_us = world.now_us


class RTC:
    def __init__(self) -> None:
        world.has_started = True

    def datetime(self, fields: "tuple[int, ...]") -> None:
        world.rtc_offset_us = clocks.mktime(fields[:3] + fields[4:7]) * 1_000_000 + fields[7] - world.now_us

    def memory(self, data: "bytes | None" = None) -> bytes:
        if data is not None:
            world.rtc_memory = bytes(data)
        return world.rtc_memory


class SoftI2C:
    """A bus with a DS3231 that is "running", "stopped" (its flag is set) or "frozen", or with nothing."""

    offset_ms = 0

    def __init__(self, *, scl: Pin, sda: Pin, freq: int) -> None:
        pass

    def _seconds(self) -> int:
        if not _setup["ds3231"]:
            raise OSError(_ENODEV)
        ms = _setup["true_ms"] if _setup["ds3231"] == "frozen" else world.true_ms()
        return int(ms + SoftI2C.offset_ms) // 1000

    def readfrom_mem(self, address: int, register: int, size: int) -> bytes:
        year, month, day, hour, minute, second, weekday = clocks.gmtime(self._seconds())[:7]
        fields = (second, minute, hour, weekday + 1, day, month, year - 2000)
        status = b"\x80" if _setup["ds3231"] == "stopped" else b"\0"
        return (bytes([_decimal(field) for field in fields]) + bytes(8) + status)[register : register + size]

    def readfrom_mem_into(self, address: int, register: int, buffer: bytearray) -> None:
        """The first release's firmware calls it."""
        buffer[:] = self.readfrom_mem(address, register, len(buffer))

    def writeto_mem(self, address: int, register: int, data: bytes) -> None:
        self._seconds()
        if register == 0:
            second, minute, hour, _, day, month, year = [(byte >> 4) * 10 + (byte & 15) for byte in data]
            SoftI2C.offset_ms = clocks.mktime((2000 + year, month, day, hour, minute, second)) * 1000
            SoftI2C.offset_ms -= world.true_ms()
        elif _setup["ds3231"] == "stopped" and not data[0x0F - register] & 0x80:
            _setup["ds3231"] = "running"


def _decimal(number: int) -> int:
    return number // 10 << 4 | number % 10
