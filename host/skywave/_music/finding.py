"""What the paths given to `music add` come to: audio files, their cue sheets, and playlists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from skywave._audio.decoding import AUDIO_SUFFIXES
from skywave._audio.station_files import audio_files, is_hidden
from skywave._language.numbers import counted, first_few
from skywave._music.cue_sheets import Cut, read_cue_sheet
from skywave._music.file_names import printable_path, track_numbers
from skywave._music.locating import Locator, as_written
from skywave._music.misread import is_garbled
from skywave._music.playlists import PLAYLIST_SUFFIXES, read_playlist
from skywave._music.tags import tidy_label
from skywave._support.files import read_text, stamp
from skywave._support.progress import Reporter
from skywave.errors import InputError

_SAVE_AGAIN = "Its names are garbled: save it in UTF-8."


@dataclass(frozen=True)
class MusicFile:
    path: Path
    stamp: str
    """Changes when the file does, or the sheet that cuts it."""
    is_named: bool
    cuts: tuple[Cut, ...]
    label: str
    """What a playlist calls it."""
    neighbours: frozenset[int]
    """The track numbers in its folder."""


@dataclass
class Found:
    files: list[MusicFile] = field(default_factory=list)
    playlists: dict[str, set[Path]] = field(default_factory=dict)
    """By name. A file that has gone is listed too, since its song may be in the collection."""


def find_music(paths: Sequence[Path], reporter: Reporter, encoding: str | None = None) -> Found:
    search = _Search(reporter, encoding)
    for given in paths:
        search.take(given)
    if not search.files and not search.playlists:
        raise InputError(
            f"There are no audio files in {', '.join(map(str, paths))}.",
            "Give MP3, FLAC, M4A, Ogg, Opus or WAV files, folders of them, playlists or cue sheets.",
        )
    return Found([search.described(path) for path in search.files], search.playlists)


class _Search:
    def __init__(self, reporter: Reporter, encoding: str | None) -> None:
        self.files: dict[Path, None] = {}
        self.playlists: dict[str, set[Path]] = {}
        self._reporter = reporter
        self._encoding = encoding
        self._locator = Locator()
        self._named: set[Path] = set()
        self._labels: dict[Path, str] = {}
        self._sheet = cache(self._read_sheet)
        self._folder = cache(self._read_folder)

    def take(self, given: Path) -> None:
        path = given.expanduser().absolute()
        if path.is_dir():
            found = list(audio_files(path, self._warn, AUDIO_SUFFIXES | PLAYLIST_SUFFIXES))
            songs = [each for each in found if each.suffix.lower() in AUDIO_SUFFIXES]
            self.files |= dict.fromkeys(songs)
            # A playlist that lies among songs only sorts them. It brings in nothing from elsewhere.
            for playlist in (each for each in found if each.suffix.lower() in PLAYLIST_SUFFIXES):
                self._take_playlist(playlist, with_songs=not songs)
        elif not path.exists():
            raise InputError(f"There is no {given}.", "Check the path, and put quotes round one with spaces.")
        elif is_hidden(path.name):
            return
        elif path.suffix.lower() in PLAYLIST_SUFFIXES:
            self._take_playlist(path, with_songs=True)
        else:
            songs = self._audio_of(path)
            self.files |= dict.fromkeys(songs)
            self._named.update(songs)

    def described(self, path: Path) -> MusicFile:
        sheets, numbers = self._folder(path.parent)
        cuts = self._sheet(sheets[path])[path] if path in sheets else []
        stamps = (stamp(each) for each in (path, *([sheets[path]] if cuts[1:] else [])) if each.is_file())
        mark = printable_path(Path(" ".join(stamps))) if path.is_file() else ""
        return MusicFile(path, mark, path in self._named, tuple(cuts), self._labels.get(path, ""), numbers)

    def _audio_of(self, path: Path) -> list[Path]:
        if path.suffix.lower() != ".cue":
            return [path]
        if not (files := self._sheet(path)):
            self._reporter.warn(
                f"Found no audio for {printable_path(path)}. Put its file in the same folder."
            )
        for file in files:
            self._folder(file.parent)[0][file] = path
        return list(files)

    def _take_playlist(self, path: Path, with_songs: bool) -> None:
        try:
            entries = read_playlist(path, self._encoding)
        except InputError as error:
            if with_songs:
                self._reporter.warn(str(error))
            return
        members, missing = self.playlists.setdefault(tidy_label(printable_path(Path(path.stem))), set()), []
        for entry in entries:
            file = None if entry.is_remote else self._locator.find(entry.written, path.parent)
            if file is None or not (file.is_dir() or file.suffix.lower() in {*AUDIO_SUFFIXES, ".cue"}):
                missing.append(tidy_label(entry.written))
                members.add(as_written(entry.written, path.parent))
                continue
            songs = list(audio_files(file, self._warn)) if file.is_dir() else self._audio_of(file)
            members.update(songs)
            self._labels[file] = entry.label or self._labels.get(file, "")
            self.files |= dict.fromkeys(songs if with_songs else ())
        if with_songs and (missing or not entries):
            some = f": {first_few(missing, between='; ')}"
            problem = f"has {counted(len(missing), 'line')} with no audio file on this computer{some}"
            fix = f" {_SAVE_AGAIN}" * any(map(is_garbled, missing))
            self._reporter.warn(f"{printable_path(path)} {problem if entries else 'lists no songs'}.{fix}")

    def _read_folder(self, folder: Path) -> tuple[dict[Path, Path], frozenset[int]]:
        """The cue sheet of each file that has one, and the folder's track numbers."""
        paths = self._locator.listing(folder).values()
        sheets = (path for path in paths if path.suffix.lower() == ".cue" and path.is_file())
        names = (path.name for path in paths if path.suffix.lower() in AUDIO_SUFFIXES)
        return {file: sheet for sheet in sheets for file in self._sheet(sheet)}, track_numbers(names)

    def _read_sheet(self, path: Path) -> dict[Path, list[Cut]]:
        try:
            sheet = read_cue_sheet(read_text(path), self._encoding)
        except (InputError, ValueError) as error:
            problem = error if isinstance(error, InputError) else f"{printable_path(path)} {error}."
            self._reporter.warn(f"{problem} Until the cue sheet is mended, its album counts as one song.")
            return {}
        # An album is often renamed with its sheet, and the name inside left as it was.
        namesake = [f"{re.sub(r'(?i)[.](flac|wav|ape|wv)$', '', path.stem)}.wav"] * (len(sheet) == 1)
        files = {}
        for name, cuts in sheet.items():
            found = (self._locator.find(each, path.parent) for each in (name, *namesake))
            if file := next((each for each in found if each and each.suffix.lower() in AUDIO_SUFFIXES), None):
                files[file] = cuts
        if not files and any(map(is_garbled, sheet)):
            self._reporter.warn(f"Found no audio for {printable_path(path)}. {_SAVE_AGAIN}")
        return files

    def _warn(self, error: OSError) -> None:
        self._reporter.warn(f"Cannot look in {error.filename}: {error.strerror}.")
