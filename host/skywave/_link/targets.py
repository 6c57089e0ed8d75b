"""Telling a folder from a serial port from a radio on the network."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from skywave._link.folder import FolderVolume
from skywave._link.volume import Volume
from skywave._support.progress import Reporter
from skywave.errors import InputError

Kind = Literal["folder", "serial", "network"]


def kind_of(target: str) -> Kind:
    if re.fullmatch(r"(?i)(\\\\\.\\)?COM\d+:?|socket://.+", target) or Path(target).is_char_device():
        return "serial"
    if re.fullmatch(r"[A-Za-z]:([\\/].*)?", target) or Path(target).is_dir():
        return "folder"
    if target.startswith("/dev/"):
        return "serial"
    if re.search(r"[\\/]|^[.~]", target):
        return "folder"
    return "network" if re.search(r"[.:]", target) or target == "localhost" else "folder"


def folder_of(target: str) -> Path:
    """A bare `E:` would mean the current folder on that drive."""
    return Path(target + "/" if re.fullmatch(r"[A-Za-z]:", target) else target).expanduser()


@contextlib.contextmanager
def open_volume(target: str, key: str | None, reporter: Reporter) -> Iterator[Volume]:
    if kind_of(target) != "folder":
        raise InputError(f"{target} is a port or a radio's address.", "Give the card's folder.")
    yield FolderVolume(folder_of(target))
