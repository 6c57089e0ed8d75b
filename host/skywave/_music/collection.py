"""The owner's music: a catalogue, and one mastered clip for each song."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from pydantic import Field

from skywave._audio.codec import is_sound, is_stored, store_clip_file
from skywave._music.upgrading import with_better_names
from skywave._records.base import Record
from skywave._records.programme import Clip, clip_path
from skywave._records.song import Song
from skywave._station.station import Station
from skywave._support.files import write_atomically
from skywave._support.locks import holding
from skywave.errors import SkywaveError

COLLECTION_FORMAT = 1


class Track(Record):
    song: Song
    digest: str = Field(pattern="^[0-9a-f]{64}$")
    blocks: int = Field(ge=1)
    contour: tuple[int, ...]
    """Its level in dB from start to end, which tells one recording from another of the same name."""
    sources: dict[str, str]
    """The files that it came from, each with its stamp at the time. They are never opened again."""
    removed: bool = False
    """A removed song leaves the rotation, and stays for the scripts that name it."""
    needed_until: int | None = None
    """Of a removed song: when it was removed, or last found to be needed."""
    playlists: tuple[str, ...] = ()

    @property
    def clip(self) -> Clip:
        return Clip(digest=self.digest, blocks=self.blocks)


class _Catalogue(Record):
    format: int = COLLECTION_FORMAT
    tracks: tuple[Track, ...]
    names_checked: bool = False
    """Not so in a catalogue that the first release wrote."""


def part_of(file: str, number: int) -> str:
    """The source of a song that a cue sheet cut from a file."""
    return f"{file}#{number}"


def file_of(source: str) -> str:
    return re.sub(r"#\d+$", "", source)


def music_folder(station: Station) -> Path:
    return station.data_folder / "music"


def read_collection(station: Station) -> dict[str, Track]:
    """By song id, in the order added."""
    path = _catalogue_path(station)
    try:
        status = path.stat()
    except FileNotFoundError:
        return {}
    return dict(_read(path, (status.st_ino, status.st_size, status.st_mtime_ns)))


def listed_tracks(station: Station) -> list[Track]:
    return [track for track in read_collection(station).values() if not track.removed]


def save_collection(station: Station, tracks: dict[str, Track]) -> None:
    catalogue = _Catalogue(tracks=tuple(tracks.values()), names_checked=True)
    write_atomically(_catalogue_path(station), catalogue.model_dump_json(indent=1).encode())


@contextmanager
def editing_collection(station: Station) -> Iterator[dict[str, Track]]:
    """Changes are saved however the block ends, so an interrupted import keeps what it did."""
    music_folder(station).mkdir(parents=True, exist_ok=True)
    refusal = SkywaveError("Another command is changing the music.", "Wait for it to finish.")
    with holding(music_folder(station) / "lock", refusal, patience_seconds=2):
        tracks = read_collection(station)
        try:
            yield tracks
        finally:
            if tracks != read_collection(station):
                save_collection(station, tracks)


def has_audio(station: Station, track: Track) -> bool:
    return is_stored(music_folder(station), track.clip)


def set_aside_if_damaged(station: Station, track: Track) -> bool:
    """The song then counts as having no audio. The file is kept, since it may be the owner's last copy."""
    path = clip_path(music_folder(station), track.clip)
    if not path.exists() or is_sound(music_folder(station), track.clip):
        return False
    clip_path(station.clip_folder, track.clip).unlink(missing_ok=True)
    path.replace(path.with_suffix(".damaged"))
    return True


def link_track(station: Station, track: Track) -> Clip:
    """Put the song in the clip folder, without a second copy where the disk has hard links."""
    if not is_stored(station.clip_folder, track.clip):
        source, target = (clip_path(f, track.clip) for f in (music_folder(station), station.clip_folder))
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(source, target)
        except OSError:
            store_clip_file(station.clip_folder, source.read_bytes())
    return track.clip


def _catalogue_path(station: Station) -> Path:
    return music_folder(station) / "collection.json"


@lru_cache(maxsize=2)
def _read(path: Path, _stamp: object) -> dict[str, Track]:
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > COLLECTION_FORMAT:
            raise SkywaveError(
                f"{path} is in format {stored['format']}, and this Skywave reads up to {COLLECTION_FORMAT}.",
                "Upgrade Skywave.",
            )
        catalogue = _Catalogue.model_validate(stored)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise SkywaveError(
            f"The music catalogue {path} is damaged.",
            "Restore it from a backup, or delete it and add your music again: skywave music add FOLDER",
        ) from None
    tracks = {track.song.id: track for track in catalogue.tracks}
    if catalogue.names_checked:
        return tracks
    files = {song_id: list(track.sources) for song_id, track in tracks.items()}
    songs = with_better_names([track.song for track in tracks.values()], files)
    return {song_id: track.model_copy(update={"song": songs[song_id]}) for song_id, track in tracks.items()}
