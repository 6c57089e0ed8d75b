"""Providers quote keys in their errors, and errors are shown in the browser."""

import os
import re

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8
_PASSWORD_IN_URL = re.compile(r"(?<=://)[^/\s@]+@")


def redact(text: str) -> str:
    for name, value in os.environ.items():
        if len(value.strip()) >= _SHORTEST_SECRET and _SECRET_NAME.search(name):
            text = text.replace(value.strip(), f"[{name}]")
    return _PASSWORD_IN_URL.sub("", text)


def unless_secret(address: str | None) -> str | None:
    """For filling in a field, where an address without its password would be a wrong one."""
    return address if address and redact(address) == address else None
