"""Keeping the heap small. A WROOM that fills its first 56 KiB takes as much again from Wi-Fi's RAM."""

import sys


def unload(module: str) -> None:
    """After an import inside a function: its code is freed with the last object that uses it."""
    del sys.modules["_skyradio." + module]
    delattr(sys.modules["_skyradio"], module)
