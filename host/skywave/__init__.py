"""An AI radio station that lives in a real radio.

The names in `__all__` are the Python API, and stay compatible. All that starts with an underscore is private.
"""

from typing import TYPE_CHECKING

from skywave.errors import InputError, SkywaveError

if TYPE_CHECKING:
    from skywave._api import LogEntry, Reporter, Station, Summary, listen

__all__ = ["InputError", "LogEntry", "Reporter", "SkywaveError", "Station", "Summary", "listen"]


def __getattr__(name: str) -> object:
    # On first use, so that the command line starts quickly.
    if name not in __all__:
        raise AttributeError(f"module 'skywave' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module("skywave._api"), name)
