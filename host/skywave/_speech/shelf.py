"""A folder of things that can be made again, which keeps to a size by losing the longest unused."""

import os
from contextlib import suppress
from pathlib import Path

from skywave._support.files import write_atomically

# Each process looks over the folder after writing this share of its size, and leaves as much room.
_SLACK = 0.01


class Shelf:
    """Several processes may share one. A full or read-only disk only means that nothing is kept."""

    def __init__(self, folder: Path, max_bytes: int) -> None:
        self.folder = folder
        self._max_bytes = max_bytes
        self._room = 0.0

    def find(self, name: str) -> Path | None:
        path = self.folder / name
        with suppress(OSError):
            os.utime(path)
        return path if os.path.isfile(path) else None  # noqa: PTH113 - pathlib's raises for a closed folder.

    def keep(self, name: str, data: bytes) -> None:
        with suppress(OSError):
            write_atomically(self.folder / name, data)
            self._room -= len(data)
            if self._room < 0:
                self._room = self._max_bytes * _SLACK
                self._shrink_to(self._max_bytes - self._room)

    def _shrink_to(self, size: float) -> None:
        files = []
        for path in self.folder.iterdir():
            with suppress(FileNotFoundError):
                status = path.stat()
                files.append((status.st_mtime_ns, status.st_size, path))
        for _, length, path in sorted(files, reverse=True):
            if (size := size - length) < 0:
                path.unlink(missing_ok=True)
