"""Noticing that a file has changed."""

from pathlib import Path


def stamp(path: Path) -> str:
    """Changes when the file does, without reading it."""
    status = path.stat()
    return f"{path.name}:{status.st_size}:{status.st_mtime_ns}"
