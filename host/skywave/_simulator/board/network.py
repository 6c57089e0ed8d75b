"""Stands in for `network`."""

from . import world

_CONNECTING, _GOT_IP, _NO_AP_FOUND = 1001, 1010, 201


def hostname(name: str) -> None:
    if WLAN.joined_us:
        raise RuntimeError("too late for mDNS")


class WLAN:
    IF_STA, PM_NONE = 0, 0
    joined_us = 0

    def __init__(self, interface: int) -> None:
        pass

    def active(self, on: bool) -> None:
        world.spend(200_000)

    def config(self, *, pm: int) -> None:
        pass

    def connect(self, name: str, password: str) -> None:
        WLAN.joined_us = world.now_us + 300_000

    def status(self) -> int:
        if not world.setup["wifi_in_reach"]:
            return _NO_AP_FOUND
        return _GOT_IP if 0 < WLAN.joined_us <= world.now_us else _CONNECTING

    def isconnected(self) -> bool:
        return self.status() == _GOT_IP

    def ifconfig(self) -> "tuple[str, ...]":
        return ("127.0.0.1" if self.isconnected() else "0.0.0.0",) * 4
