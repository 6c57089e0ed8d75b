"""Finding clips by what went into them, and clearing out those of past hours."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from skywave._audio.codec import is_stored
from skywave._records.programme import Clip, HourLayout
from skywave._station.station import Station
from skywave._support.files import write_atomically

SOUND_EDITION = 1
"""Part of every key. Raise it when the same inputs should sound different."""


def key_of(*inputs: object) -> str:
    return hashlib.sha256(json.dumps([SOUND_EDITION, *inputs], default=str).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class ClipCache:
    clip_folder: Path
    key_folder: Path

    @classmethod
    def of(cls, station: Station) -> "ClipCache":
        return cls(station.clip_folder, station.data_folder / "rendered")

    def find(self, key: str) -> Clip | None:
        try:
            clip = Clip.model_validate_json(self._path(key).read_bytes())
        except (OSError, ValidationError):
            return None
        return clip if clip.digest.isalnum() and is_stored(self.clip_folder, clip) else None

    def remember(self, key: str, clip: Clip) -> Clip:
        write_atomically(self._path(key), clip.model_dump_json().encode())
        return clip

    def _path(self, key: str) -> Path:
        return self.key_folder / key[:2] / f"{key}.json"


class StoredClips:
    """Looks for each clip once, since a month plays the same songs thousands of times."""

    def __init__(self, station: Station) -> None:
        self._folder = station.clip_folder
        self._found: set[str] = set()

    def cover(self, layout: HourLayout) -> bool:
        for clip in (item.clip for item in layout.items):
            if clip.digest not in self._found and not is_stored(self._folder, clip):
                return False
            self._found.add(clip.digest)
        return True


def prune_clips(station: Station, past: Iterable[HourLayout], kept: Iterable[HourLayout]) -> int:
    """Delete the clips that only past layouts use, and return the bytes freed."""
    cache = ClipCache.of(station)
    spent = _digests(past) - _digests(kept)
    freed = 0
    for path in _own_files(station, cache.clip_folder):
        if path.stem in spent:
            status = path.stat()
            path.unlink()
            freed += status.st_size if status.st_nlink == 1 else 0
    for path in _own_files(station, cache.key_folder):
        if path.suffix == ".json" and not cache.find(path.stem):
            path.unlink()
    return freed


def _digests(layouts: Iterable[HourLayout]) -> set[str]:
    return {item.clip.digest for layout in layouts for item in layout.items}


def _own_files(station: Station, folder: Path) -> list[Path]:
    """Never through a link that leads out of the station."""
    shards = (shard for shard in folder.glob("??") if shard.resolve().is_relative_to(station.root))
    return [path for shard in shards for path in shard.glob("*") if path.is_file()]
