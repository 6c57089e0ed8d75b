"""Finding a radio by its name."""

import ipaddress
import os
import socket
import struct
import time

from skywave.errors import InputError, SkywaveError

MDNS = ("224.0.0.251", 5353)
_TRIES, _WAIT_SECONDS = 3, 0.7


def split_address(target: str, default_port: int) -> tuple[str, int]:
    host, colon, port = target.rpartition(":")
    if not colon:
        return target, default_port
    if not (host and port.isascii() and port.isdigit() and 0 < int(port) < 65_536):
        raise InputError(
            f'"{target}" is not an address.', "Write it like skywave.local or 192.168.1.40:7597."
        )
    return host.strip("[]"), int(port)


def find_radio(host: str, mdns: tuple[str, int] = MDNS) -> str:
    """Its IP address. Many Linux systems resolve no .local names, so this asks by mDNS itself first."""
    if host == "localhost":
        return "127.0.0.1"
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        name = host.rstrip(".") if "." in host else f"{host}.local"
    try:
        return (name.lower().endswith(".local") and ask_mdns(name, mdns)) or socket.gethostbyname(name)
    except (OSError, UnicodeError):
        raise SkywaveError(
            f"Cannot find a radio called {host} on this network.",
            "Check that it is on and on the same 2.4 GHz network. Over USB, skywave radio status shows its "
            f"address. For a folder, write ./{host}",
        ) from None


def ask_mdns(name: str, mdns: tuple[str, int]) -> str | None:
    """A question from an ordinary port is answered straight to that port."""
    labels = (
        b"".join(bytes([len(label)]) + label for label in name.lower().encode("idna").split(b".")) + b"\0"
    )
    query = os.urandom(2) + struct.pack(">5H", 0, 1, 0, 0, 0) + labels + struct.pack(">HH", 1, 1)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        for _ in range(_TRIES):
            deadline = time.monotonic() + _WAIT_SECONDS
            try:
                udp.sendto(query, mdns)
                while (left := deadline - time.monotonic()) > 0:
                    udp.settimeout(left)
                    answer, sender = udp.recvfrom(1500)
                    # Only its owner answers for a name, so the sender is the radio.
                    if answer[2:3] >= b"\x80" and answer[6:8] != b"\0\0" and labels in answer.lower():
                        return str(sender[0])
            except OSError:
                continue
    return None
