"""Finding a file that a playlist or a cue sheet names, perhaps as another computer knew it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from skywave._audio.decoding import AUDIO_SUFFIXES
from skywave._audio.station_files import is_hidden
from skywave._music.file_names import printable_path

_FILE_URL = re.compile(r"(?i)^file:(?://(?:localhost)?)?(?:/(?=[a-z]:))?")


class Locator:
    """Reads each folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def listing(self, folder: Path) -> dict[str, Path]:
        """By name, in lower case."""
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError, ValueError):
                paths = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
                self._listings[folder] = {printable_path(Path(p.name)).casefold(): p for p in paths}
        return self._listings[folder]

    def find(self, written: str, folder: Path) -> Path | None:
        """In any letter case, with either slash, and converted since to another format."""
        found = (self._follow(start, parts) for start, parts in _routes(written, folder))
        return next(filter(None, found), None)

    def _follow(self, path: Path, parts: Sequence[str]) -> Path | None:
        *folders, name = parts
        for part in folders:
            path = path.parent if part == ".." else self._child(path, part) or path / part
        endings = sorted(AUDIO_SUFFIXES) if Path(name).suffix.lower() in AUDIO_SUFFIXES else []
        names = (name, *(Path(name).stem + ending for ending in endings))
        return next(filter(None, (self._child(path, each) for each in names)), None)

    def _child(self, folder: Path, name: str) -> Path | None:
        found = self.listing(folder).get(name.casefold())
        # Two names may differ only in their case.
        return folder / name if found and found.name != name and os.path.lexists(folder / name) else found


def as_written(written: str, folder: Path) -> Path:
    """Where the file would be, if it were still there."""
    start, parts = next(_routes(written, folder), (folder, []))
    return Path(os.path.normpath(start.joinpath(*parts)))


def _routes(written: str, folder: Path) -> Iterator[tuple[Path, list[str]]]:
    """The path as it stands, and then less and less of it, from the list's folder or the one above."""
    bare = _FILE_URL.sub("", written).replace("\\", "/")
    decoded = printable_path(Path(unquote(bare)))
    spellings = dict.fromkeys((bare, decoded) if bare == written else (decoded, bare))
    routes = []
    for text in spellings:
        path = Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)
        if parts := list(path.parts[bool(path.anchor) :]):
            routes.append(parts)
            yield folder / path.anchor, parts
    for parts in routes:
        for skipped in range(len(parts)):
            yield folder, parts[skipped:]
            if parts[skipped + 1 :]:
                yield folder.parent, parts[skipped:]
