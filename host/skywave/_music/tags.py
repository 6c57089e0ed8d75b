"""What a song is called, from its tags or else its file's name."""

import os
import re
from pathlib import Path

from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._support.files import decode_text

LONGEST_LABEL = 150

# "07 Title", "7. Title" and "1-07 - Title", but not "50 Cent" or "10cc".
_TRACK_NUMBER = re.compile(r"^(?:\d-)?(?:0\d{1,2}[\s._-]+|\d\d?\s*(?:[.)]\s*(?!\d)|-\s+))(?=\S)")
_PLACEHOLDER = re.compile(
    r"<?unknown( artist| title)?>?|untitled|no artist|(audio ?)?track ?\d+", re.IGNORECASE
)


def describe_song(song_id: str, seconds: float, path: Path, tags: dict[str, str]) -> Song:
    def tag(*names: str) -> str:
        values = (tidy_label(tags.get(name, "")) for name in names)
        return next((value for value in values if value and not _PLACEHOLDER.fullmatch(value)), "")

    artist, title = _from_name(printable_path(Path(path.stem)))
    year = re.search(r"(?<!\d)[12]\d{3}", tag("originaldate", "originalyear", "tdor", "tory", "date", "year"))
    return Song(
        id=song_id,
        title=tag("title") or title,
        artist=(tag("artist", "album_artist", "author") or artist or UNKNOWN_ARTIST).replace(";", " and "),
        seconds=round(seconds, 1),
        year=int(year[0]) if year else None,
        genre=tag("genre"),
    )


def tidy_label(text: str, longest: int = LONGEST_LABEL) -> str:
    """One line, with nothing in it that a terminal would act on."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:longest].strip()


def printable_path(path: Path) -> str:
    """Names from old disks are not always UTF-8, and macOS writes accents apart from their letters."""
    return decode_text(os.fsencode(path))


def _from_name(stem: str) -> tuple[str, str]:
    name = tidy_label(stem.replace("_", " "), 2 * LONGEST_LABEL)
    parts = [tidy_label(part) for part in re.split(r"\s[-–—]\s", _TRACK_NUMBER.sub("", name))]
    # In "Artist - Album - 07 - Title" the number marks where the title begins.
    numbers = [n for n, part in enumerate(parts[1:-1], 1) if part.isdigit() and len(part) <= 2]
    title = " - ".join(parts[numbers[0] + 1 if numbers else 1 :])
    return (parts[0], title) if title else ("", parts[0] or "Untitled")
