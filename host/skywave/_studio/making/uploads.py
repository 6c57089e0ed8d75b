"""Files that the browser sends. They wait under .skywave/uploads until they have been added."""

import asyncio
import re
import secrets
import shutil
from collections.abc import AsyncIterator, Collection
from pathlib import Path
from typing import Literal, NamedTuple

from skywave._audio.decoding import AUDIO_SUFFIXES
from skywave._djs.card_file import MAX_CARD_BYTES, MAX_PNG_BYTES
from skywave._lore.readers.lorebook import MAX_BOOK_BYTES
from skywave._lore.readers.sources import DUMP_SUFFIXES, NOTE_SUFFIXES
from skywave._music.playlists import PLAYLIST_SUFFIXES
from skywave._station.station import RESERVED_NAMES, Station
from skywave._support.files import MAX_TEXT_BYTES, TEMPORARY_SUFFIX
from skywave.errors import InputError, SkywaveError

Shelf = Literal["lore", "music", "card"]

_LARGEST_BYTES = 2_000_000_000
_SPARE_BYTES = 100_000_000
_LONGEST_NAME_BYTES, _DEEPEST = 200, 16
# What some system takes for part of a path, or cannot have in a name.
_UNFIT = re.compile(r'[\x00-\x1f<>:"\\|?*]|[. ]$')


class Limit(NamedTuple):
    what: str
    suffixes: Collection[str]
    most_bytes: int


LIMITS: dict[Shelf, tuple[Limit, ...]] = {
    "lore": (
        Limit("a wiki export", DUMP_SUFFIXES, _LARGEST_BYTES),
        Limit("a note", NOTE_SUFFIXES, MAX_TEXT_BYTES),
        Limit("a lorebook", (".json",), MAX_BOOK_BYTES),
    ),
    "music": (
        Limit("a song or an album", sorted(AUDIO_SUFFIXES), _LARGEST_BYTES),
        Limit("a playlist or a cue sheet", (*sorted(PLAYLIST_SUFFIXES), ".cue"), MAX_TEXT_BYTES),
    ),
    "card": (
        Limit("a card", (".json",), MAX_CARD_BYTES),
        Limit("a card in a picture", (".png",), MAX_PNG_BYTES),
    ),
}


class TooLarge(InputError):
    """It is refused before any of it is read."""


def shelf_folder(station: Station, shelf: Shelf) -> Path:
    return station.data_folder / "uploads" / shelf


def waiting(station: Station, shelf: Shelf) -> list[Path]:
    """The files and folders that were sent."""
    return sorted(shelf_folder(station, shelf).glob("*"))


def clear(station: Station, shelf: Shelf) -> None:
    shutil.rmtree(shelf_folder(station, shelf), ignore_errors=True)


async def receive(station: Station, shelf: Shelf, name: str, size: int, body: AsyncIterator[bytes]) -> Path:
    """`name` has slashes between its folders. The file is there whole, or not at all."""
    path = shelf_folder(station, shelf).joinpath(*_parts(name))
    _check(station, shelf, path, size)
    partial = station.data_folder / "uploads" / f".{secrets.token_hex(4)}{TEMPORARY_SUFFIX}"
    partial.parent.mkdir(parents=True, exist_ok=True)
    try:
        with partial.open("xb") as file:
            async for chunk in body:
                await asyncio.to_thread(file.write, chunk)
        path.parent.mkdir(parents=True, exist_ok=True)
        return partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _parts(name: str) -> list[str]:
    parts = name.split("/")
    if len(parts) > _DEEPEST or not all(0 < len(part.encode()) <= _LONGEST_NAME_BYTES for part in parts):
        raise InputError(f"{name!r:.80} will not do as a file's name.", "Give it a shorter, plainer one.")
    fit = (_UNFIT.sub("_", part) for part in parts)
    return [f"_{part}" if RESERVED_NAMES.fullmatch(part.partition(".")[0].lower()) else part for part in fit]


def _check(station: Station, shelf: Shelf, path: Path, size: int) -> None:
    limit = next((each for each in LIMITS[shelf] if path.suffix.lower() in each.suffixes), None)
    if limit is None:
        suffixes = ", ".join(suffix for each in LIMITS[shelf] for suffix in each.suffixes)
        raise InputError(f"{path.name} is not a kind of file that is read here.", f"Choose from: {suffixes}.")
    if size > limit.most_bytes:
        raise TooLarge(
            f"{path.name} is too large: {limit.what} may have {limit.most_bytes // 10**6:,} MB.",
            "Split it or leave it out.",
        )
    if size + _SPARE_BYTES > shutil.disk_usage(station.root).free:
        raise SkywaveError(f"The station's disk has no room for {path.name}.", "Free some space.")
