"""Audio and voice files that the owner keeps in the station folder."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from skywave._audio.decoding import AUDIO_SUFFIXES
from skywave._station.station import Station
from skywave._support.files import find_child
from skywave.errors import InputError

_CLUTTER_FOLDERS = frozenset({"__macosx", "$recycle.bin", "@eadir", "system volume information"})


def inside_station(station: Station, name: str) -> Path:
    """A path from a station's files, in any letter case and with either kind of slash."""
    path = station.root
    for part in Path(name.replace("\\", "/")).parts:
        path = find_child(path, part)
    if not path.resolve().is_relative_to(station.root):
        raise InputError(
            f'"{name}" is outside the station folder.', "Copy it in, and give its path from there."
        )
    return path


def audio_files(
    folder: Path, on_error: Callable[[OSError], None] | None = None, suffixes: frozenset[str] = AUDIO_SUFFIXES
) -> Iterator[Path]:
    """Every audio file in and below the folder, with episode 2 before episode 10, and without clutter."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        wanted = (name for name in folders if name[0] != "." and name.lower() not in _CLUTTER_FOLDERS)
        folders[:] = sorted(wanted, key=_natural_order)
        for name in sorted(names, key=_natural_order):
            if not is_hidden(name) and Path(name).suffix.lower() in suffixes:
                yield Path(parent, name)


def is_hidden(name: str) -> bool:
    """Such as macOS's "._" companions. A title may well begin with dots."""
    return name.startswith(".") and not name.startswith("...")


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), unicodedata.normalize("NFC", name).casefold())
