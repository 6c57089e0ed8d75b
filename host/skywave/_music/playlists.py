"""Reading M3U and PLS playlists."""

import re
from pathlib import Path
from typing import NamedTuple

from skywave._music.misread import mended_lines
from skywave._support.files import read_text

PLAYLIST_SUFFIXES = frozenset({".m3u", ".m3u8", ".pls"})
_MOST_BYTES = 20_000_000


class Entry(NamedTuple):
    written: str
    """A path or an address."""
    label: str
    """What the player showed, usually "Artist - Title"."""

    @property
    def is_remote(self) -> bool:
        return bool(re.match(r"(?i)(?!file:)[a-z][a-z+]+:(?://|track:)", self.written))


def read_playlist(path: Path, encoding: str | None) -> list[Entry]:
    lines = mended_lines(read_text(path, _MOST_BYTES), encoding)
    if path.suffix.lower() == ".pls":
        keys = {key.strip().lower(): value.strip() for key, _, value in (n.partition("=") for n in lines)}
        files = (key for key in keys if re.fullmatch(r"file\d+", key))
        return [Entry(keys[key], keys.get(key.replace("file", "title"), "")) for key in files]
    entries, label = [], ""
    for line in filter(None, lines):
        if line.upper().startswith("#EXTINF:"):
            label = line.partition(",")[2].strip()
        elif not line.startswith("#"):
            entries.append(Entry(line.strip('"'), label))
            label = ""
    return entries
