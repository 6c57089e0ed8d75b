"""Where a player finds the streams."""

import ipaddress
import socket
from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, urlsplit

import psutil
from starlette.requests import Request

from skywave._studio.gate import PLAYLIST, Policy

# Homes mostly use the first two. Containers and virtual machines mostly use others.
_LIKELIEST_FIRST = [ipaddress.ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "0.0.0.0/0")]


@dataclass(frozen=True)
class StreamAddresses:
    origin: str
    policy: Policy

    @classmethod
    def as_asked(cls, request: Request) -> Self:
        """What reached the studio once will reach it again."""
        scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else "http"
        return cls(f"{scheme}://{request.url.netloc}", request.app.state.policy)

    @classmethod
    def for_other_devices(cls, request: Request) -> Self:
        """To a speaker, localhost is itself, and many cannot look up a .local name."""
        asked = cls.as_asked(request)
        parts = urlsplit(asked.origin)
        is_unfit = asked.is_loopback or (parts.hostname or "").endswith(".local")
        if asked.policy.on_every_address and is_unfit and (address := _home_address()):
            return cls(f"http://{address}:{request.scope['server'][1]}", asked.policy)
        return asked

    @property
    def is_loopback(self) -> bool:
        name = urlsplit(self.origin).hostname or ""
        return name in ("localhost", "::1") or name.startswith("127.")

    @property
    def playlist(self) -> str:
        return self.policy.for_players(self.origin + PLAYLIST)

    def stream(self, dj: str) -> str:
        return self.policy.for_players(f"{self.origin}/stream/{quote(dj)}.mp3")


def _home_address() -> str | None:
    running = [name for name, status in psutil.net_if_stats().items() if status.isup]
    found = (each for name in running for each in psutil.net_if_addrs().get(name, ()))
    ours = [ipaddress.ip_address(each.address) for each in found if each.family == socket.AF_INET]
    usable = [each for each in ours if not (each.is_loopback or each.is_link_local)]
    return next((str(each) for network in _LIKELIEST_FIRST for each in usable if each in network), None)
