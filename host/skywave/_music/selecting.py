"""Matching songs by folder, genre or playlist."""

import re
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from skywave._language.words import fold
from skywave._music.collection import Track
from skywave._music.playlists import PLAYLIST_SUFFIXES
from skywave._records.song import Song
from skywave._station.settings.music import Selection


def selected(selection: Selection, songs: Iterable[Song], tracks: Mapping[str, Track]) -> list[Song]:
    folders = [
        f"/{_slashed(folder).removeprefix('~').removeprefix('./').strip('/')}/"
        for folder in selection.folders
    ]
    genres = [_as_words(genre) for genre in selection.genres]
    playlists = set(map(playlist_name, selection.playlists))

    def is_listed(track: Track) -> bool:
        return any(folder in f"/{_slashed(source)}" for folder in folders for source in track.sources) or (
            bool(playlists) and not playlists.isdisjoint(map(playlist_name, track.playlists))
        )

    return [
        song
        for song in songs
        if any(genre in _as_words(song.genre) for genre in genres)
        or (song.id in tracks and is_listed(tracks[song.id]))
    ]


def playlist_name(path: str) -> str:
    """Its file's name, without the ending."""
    file = PurePosixPath(_slashed(path))
    return file.stem if file.suffix in PLAYLIST_SUFFIXES else file.name


def folded(name: str) -> str:
    """For comparing names whatever their letter case, accents and spacing."""
    return " ".join(fold(name).split())


def _slashed(path: str) -> str:
    return folded(path).replace("\\", "/")


def _as_words(genre: str) -> str:
    """ "Jazz" takes in "Vocal Jazz" and "Jazz/Blues", but not "Jazzy"."""
    return " ".join(("", *re.findall(r"[^\W_]+", fold(genre)), ""))
