"""Reading cue sheets, which say where each song starts in a whole album's file."""

import re
from dataclasses import dataclass

from skywave._music.misread import mended_lines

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
    file, tags, number = "", album, 0
    unstarted: set[int] = set()
    for found in filter(None, map(_COMMAND.fullmatch, mended_lines(text, encoding))):
        command, value = found[1].upper(), found[2]
        if command == "FILE":
            file = _unquoted(re.sub(r"(?i)\s+(?:WAVE?|MP3|AIFF|FLAC|APE|BINARY|MOTOROLA)$", "", value))
        elif command == "TRACK":
            tags, number = {}, number + 1
            if not re.search(r"(?i)MODE|CDI", value):  # Those hold data.
                unstarted.add(number)
        elif command == "INDEX" and number in unstarted and (start := _START.fullmatch(value)):
            unstarted.remove(number)
            # Some rippers begin a track in one file and give its INDEX 01 under the next.
            seconds = 60 * int(start[1]) + int(start[2]) + int(start[3] or 0) / _FRAMES_A_SECOND
            if file in files and seconds <= files[file][-1][1]:
                raise ValueError(f"starts track {number} no later than the one before it")
            files.setdefault(file, []).append((number, seconds, tags))
        elif command in _OF_A_TRACK:
            tags[(_OF_THE_ALBUM if tags is album else _OF_A_TRACK)[command]] = _unquoted(value)
    if unstarted:
        raise ValueError(f"gives track {min(unstarted)} no start like INDEX 01 03:25:00")
    if not files:
        raise ValueError("lists no tracks")
    return {name: [Cut(n, at, album | own) for n, at, own in cuts] for name, cuts in files.items()}


def _unquoted(value: str) -> str:
    """An editor may have curled the quotes."""
    return re.sub('^["“„](.*?)["“”]?$', r"\1", value)
