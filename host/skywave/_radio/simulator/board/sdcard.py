"""Stands in for `machine.SDCard`: a disk image with a real card's delays and faults, or a plain folder."""

import struct

from . import world

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_EIO, _ENODEV = 5, 19
_DRIVER_RAM = 3000
_setup = world.setup
_image: "Any" = _setup["image"] and open(_setup["image"], "r+b")  # noqa: PTH123, SIM115
_write_log: "Any" = _setup["write_log"] and open(_setup["write_log"], "wb")  # noqa: PTH123, SIM115


class SDCard:
    in_use = False

    def __init__(self, *, slot: int, sck: int, mosi: int, miso: int, cs: int, freq: int) -> None:
        if SDCard.in_use:
            raise OSError(_EIO)  # The SPI bus is held until deinit().
        if not world.take_ram(_DRIVER_RAM):
            raise OSError(12, "ESP_ERR_NO_MEM")
        SDCard.in_use = True
        self._hz = freq
        self._started = bool(_setup["card_in"] and (_image or _setup["folder"]))
        self._failed = False
        if _image:
            world.spend(100_000)

    def deinit(self) -> None:
        world.take_ram(-_DRIVER_RAM)
        SDCard.in_use = False
        self._failed = True

    def info(self) -> "tuple[int, int]":
        if not self._started:
            raise OSError(_ENODEV)
        return self.ioctl(4, 0) * 512, 512

    def ioctl(self, operation: int, argument: int) -> int:
        if operation == 4 and _image:
            return int(_image.seek(0, 2)) // 512
        return 512 if operation == 5 else 0

    def readblocks(self, number: int, buffer: "Any") -> "int | bool":
        if not self._started:
            return False  # Which the file system takes for success.
        sectors = len(buffer) // 512
        world.counts["sector_reads"] += sectors
        for bad in _setup["bad_sectors"]:
            self._failed = self._failed or number <= bad < number + sectors
        if not self._transfer(sectors, 500):
            return -_EIO
        _image.seek(number * 512)
        _image.readinto(buffer)
        return 0

    def writeblocks(self, number: int, buffer: "Any") -> "int | bool":
        if not self._started:
            return False
        for at in range(len(buffer) // 512):
            if not self._transfer(1, 1000):
                return -_EIO
            _image.seek((number + at) * 512)
            _image.write(buffer, at * 512, 512)
            if _write_log:
                _write_log.write(struct.pack("<I", number + at))
                _write_log.write(buffer, at * 512, 512)
            world.counts["sector_writes"] += 1
            if world.counts["sector_writes"] == _setup["cut_after_writes"]:
                world.stop("power cut")
            if world.counts["sector_writes"] == _setup["out_after_writes"]:
                _setup["card_in"] = False
            if _setup["stall_ms"] and world.counts["sector_writes"] % _setup["stall_every"] == 0:
                world.counts["stalls"] += 1
                world.spend(_setup["stall_ms"] * 1000)
        return 0

    def _transfer(self, sectors: int, overhead_us: int) -> bool:
        """Once a transfer has failed, so does every other until a new SDCard is made."""
        if not (world.powered and _setup["card_in"] and self._hz <= _setup["card_max_hz"]):
            self._failed = True
        if not self._failed:
            world.spend(sectors * (overhead_us + 4_096_000_000 // self._hz))
        return not self._failed
