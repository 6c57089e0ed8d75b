"""Finding lore files, and telling whether they have changed."""

import os
from dataclasses import dataclass
from pathlib import Path

from skywave._language.numbers import first_few
from skywave._lore.page import READING_VERSION, digest
from skywave._lore.readers.vault import is_clutter, template_folders, vault_of
from skywave._station.station import Station
from skywave._support.progress import Reporter
from skywave._support.suggest import suggest
from skywave.errors import InputError

NOTE_SUFFIXES = (".md", ".markdown", ".txt")
DUMP_SUFFIXES = (".xml", ".gz", ".bz2", ".xz", ".7z")
_SUFFIXES = (*NOTE_SUFFIXES, *DUMP_SUFFIXES, ".json")
_WHAT_IS_READ = (
    "Skywave reads MediaWiki exports (.xml, .gz, .bz2, .xz, .7z), Markdown (.md), text (.txt)"
    " and SillyTavern lorebooks (.json)."
)


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    size: int
    stamp: str
    folders: tuple[str, ...] = ()
    is_named: bool = False
    """The owner gave this very file, and not a folder that holds it."""


def is_note(name: str) -> bool:
    return name.lower().endswith(NOTE_SUFFIXES)


def is_dump(name: str) -> bool:
    return name.lower().endswith(DUMP_SUFFIXES)


def source_name(station: Station, path: Path) -> str:
    """Relative inside the station, so that the folder can be moved."""
    inside = path.relative_to(station.root) if path.is_relative_to(station.root) else path
    return inside.as_posix().encode(errors="backslashreplace").decode()


def is_under(name: str, folder_name: str) -> bool:
    if folder_name == ".":
        return not Path(name).is_absolute()
    return name == folder_name or name.startswith(f"{folder_name.rstrip('/')}/")


def is_in_lore_folder(name: str) -> bool:
    return name.lower().startswith("lore/")


def sources_at(station: Station, path: Path, reporter: Reporter) -> list[Source]:
    """For a path that the owner gave."""
    if path.is_dir():
        if found := sources_in(station, path.resolve(), reporter, name_the_rest=True):
            return found
        raise InputError(f"There are no lore files in {path}.", _WHAT_IS_READ)
    if not path.is_file():
        siblings = [child.name for child in path.parent.iterdir()] if path.parent.is_dir() else []
        advice = suggest(path.name, siblings, "Check its name.")
        raise InputError(f"There is no file or folder {path}.", advice)
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{path} is not a lore file.", _WHAT_IS_READ)
    path = path.resolve()
    return [_source(station, path, _top(station, path.parent), is_named=True)]


def sources_in(
    station: Station, folder: Path, reporter: Reporter, name_the_rest: bool = False
) -> list[Source]:
    """A link is followed only to a file in the same folder, since the folder may be a stranger's."""
    found, others = [], []
    if folder.is_symlink():
        reporter.warn(
            f"{folder} is a link, and is not followed. Read what it points to with: skywave lore add"
        )
        return []
    top = _top(station, folder)
    templates = template_folders(top)
    for parent, folders, names in os.walk(folder):
        if ".obsidian" in folders:
            templates |= template_folders(Path(parent))
        folders[:] = sorted(
            name for name in folders if not is_clutter(name) and Path(parent, name) not in templates
        )
        for name in [*sorted(names), *folders]:
            path = Path(parent, name)
            if is_clutter(name):
                continue
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(folder)):
                reporter.warn(f"{path} links to somewhere outside {folder.name}, and is not followed.")
            elif path.is_file() and path.suffix.lower() in _SUFFIXES:
                found.append(_source(station, path, top))
            elif path.is_file() and (
                name_the_rest or path.suffix.lower() in (".docx", ".doc", ".pdf", ".rtf", ".odt")
            ):
                others.append(name)
    if others:
        reporter.note(f"Passing over {first_few(others)} in {folder}. {_WHAT_IS_READ}")
    return found


def _top(station: Station, folder: Path) -> Path:
    """The folders below this one say something of the notes in them."""
    own = station.child("lore")
    return own if folder.is_relative_to(own) else vault_of(folder) or folder.parent


def _source(station: Station, path: Path, top: Path, is_named: bool = False) -> Source:
    status = path.stat()
    folders = tuple(part.encode(errors="replace").decode() for part in path.parent.relative_to(top).parts)
    stamp = f"{READING_VERSION} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    if not is_dump(path.name):
        stamp += f" {digest(folders, is_named)}"
    return Source(path, source_name(station, path), status.st_size, stamp, folders, is_named)
