"""What can be put right in the first release's songs without reading their files again."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import PureWindowsPath

from skywave._music.file_names import read_name, track_numbers
from skywave._music.misread import mended
from skywave._records.song import UNKNOWN_ARTIST, Song


def with_better_names(songs: Sequence[Song], files: Mapping[str, Sequence[str]]) -> dict[str, Song]:
    """By id, as are the `files` that each came from."""
    # A Windows path takes either slash.
    paths = {song.id: PureWindowsPath(files[song.id][0]) for song in songs if files[song.id]}
    folders: defaultdict[PureWindowsPath | None, list[Song]] = defaultdict(list)
    for song in songs:
        folders[paths[song.id].parent if song.id in paths else None].append(song)
    better = {}
    for folder, neighbours in folders.items():
        numbers = track_numbers(paths[song.id].name for song in neighbours if folder)
        texts = iter(mended([text for s in neighbours for text in (s.title, s.artist, s.genre)]))
        for song in neighbours:
            names = {label: next(texts) for label in ("title", "artist", "genre")}
            if folder and _was_named_whole(song, stem := paths[song.id].stem):
                artist, title = read_name(stem, numbers)
                names |= {"title": title or song.title, "artist": artist or song.artist}
            better[song.id] = song.model_copy(update=names)
    return better


def _was_named_whole(song: Song, stem: str) -> bool:
    """After all of its file's name but a track number, and not by tags or by the owner."""
    rest = stem.replace("_", " ").removesuffix(song.title)
    return song.artist == UNKNOWN_ARTIST and bool(re.fullmatch(r"[\d\s.)-]*", rest))
