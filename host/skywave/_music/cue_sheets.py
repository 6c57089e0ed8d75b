"""Reading cue sheets, which say where each song starts in a whole album's file."""

import re
from dataclasses import dataclass

from skywave._music.misread import mended

_FRAMES_A_SECOND = 75
_COMMAND = re.compile(r"(?i)(?:REM\s+(?=DATE|GENRE))?(\w+)\s+(\S.{0,999})")
_START = re.compile(r"0*1\s+(\d{1,4}):(\d\d?)(?:[:.](\d\d?))?")
_OF_A_TRACK = {"TITLE": "title", "PERFORMER": "artist", "DATE": "originaldate", "GENRE": "genre"}
_OF_THE_ALBUM = {"TITLE": "album", "PERFORMER": "album_artist", "DATE": "date", "GENRE": "genre"}


@dataclass(frozen=True)
class Cut:
    number: int
    seconds: float
    """Where it starts. The gap before it goes with the song before."""
    tags: dict[str, str]


def read_cue_sheet(text: str, encoding: str | None) -> dict[str, list[Cut]]:
    """By the name of each file. Raises ValueError, with words that complete "The sheet ..."."""
    album: dict[str, str] = {}
    files: dict[str, list[tuple[int, float, dict[str, str]]]] = {}
    file, tags, number, is_audio = "", album, 0, False
    lines = mended([line.strip(" \t") for line in text.split("\n")], encoding)
    for found in filter(None, map(_COMMAND.fullmatch, lines)):
        command, value = found[1].upper(), found[2]
        if command == "FILE":
            file = _unquoted(re.sub(r"(?i)\s+(?:WAVE?|MP3|AIFF|FLAC|APE|BINARY|MOTOROLA)$", "", value))
        elif command == "TRACK":
            tags, number, is_audio = {}, number + 1, not re.search(r"(?i)MODE|CDI", value)
        elif command == "INDEX" and is_audio and (start := _START.fullmatch(value)):
            # Some rippers begin a track in one file and give its INDEX 01 under the next.
            seconds = 60 * int(start[1]) + int(start[2]) + int(start[3] or 0) / _FRAMES_A_SECOND
            if file in files and seconds <= files[file][-1][1]:
                raise ValueError(f"starts track {number} no later than the one before it")
            files.setdefault(file, []).append((number, seconds, tags))
        elif command in _OF_A_TRACK:
            tags[(_OF_THE_ALBUM if tags is album else _OF_A_TRACK)[command]] = _unquoted(value)
    if not files:
        raise ValueError("lists no tracks")
    return {name: [Cut(n, at, album | own) for n, at, own in cuts] for name, cuts in files.items()}


def _unquoted(value: str) -> str:
    return value[1:].removesuffix('"') if value.startswith('"') else value
