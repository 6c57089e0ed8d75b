"""Copies of the tables last written, so that a slow link need not carry them back."""

import contextlib
import time

from skywave._radio.sync.tables import Name, table_name
from skywave._records.base import DAY_SECONDS
from skywave._support.home import cache_folder

_KEPT_SECONDS = 120 * DAY_SECONDS


def recall(name: Name) -> bytes | None:
    try:
        table = (cache_folder() / "tables" / name.hex()).read_bytes()
    except OSError:
        return None
    return table if table_name(table) == name else None


def remember(tables: dict[Name, bytes]) -> None:
    folder = cache_folder() / "tables"
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for name, table in tables.items():
            (folder / name.hex()).write_bytes(table)
        for file in folder.iterdir():
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()
