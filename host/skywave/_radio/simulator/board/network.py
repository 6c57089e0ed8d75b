"""Stands in for `network`."""

from . import world

_CONNECTING, _GOT_IP, _NO_AP_FOUND = 1001, 1010, 201
_DRIVER_RAM, _ACTIVE_RAM, _JOINED_RAM = 40_000, 3000, 7000


def _take_ram(size: int) -> None:
    if not world.take_ram(size):
        raise OSError("WiFi Out of Memory")


def hostname(name: str) -> None:
    if WLAN.joined_us:
        raise RuntimeError("too late for mDNS")


class WLAN:
    IF_STA, PM_NONE = 0, 0
    joined_us = 0

    def __init__(self, interface: int) -> None:
        _take_ram(_DRIVER_RAM)

    def active(self, on: bool) -> None:
        _take_ram(_ACTIVE_RAM)
        world.spend_on_start_up(200_000)

    def config(self, *, pm: int) -> None:
        pass

    def connect(self, name: str, password: str) -> None:
        _take_ram(_JOINED_RAM)
        WLAN.joined_us = world.now_us + 300_000

    def status(self) -> int:
        if not world.setup["wifi_in_reach"]:
            return _NO_AP_FOUND
        return _GOT_IP if 0 < WLAN.joined_us <= world.now_us else _CONNECTING

    def isconnected(self) -> bool:
        return self.status() == _GOT_IP

    def ifconfig(self) -> "tuple[str, ...]":
        return ("127.0.0.1" if self.isconnected() else "0.0.0.0",) * 4
