"""Finding lore files, and telling whether they have changed."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from skywave._lore.page import READING_VERSION
from skywave._station.station import Station
from skywave._support.progress import Reporter
from skywave._support.suggest import suggest
from skywave.errors import InputError

NOTE_SUFFIXES = (".md", ".markdown", ".txt")
DUMP_SUFFIXES = (".xml", ".gz", ".bz2", ".xz", ".7z")
_CLUTTER = re.compile(r"[.~]|__MACOSX$|readme(?:\.|$)|thumbs\.db$|desktop\.ini$", re.IGNORECASE)
_WHAT_IS_READ = "Skywave reads MediaWiki exports (.xml, .gz, .bz2, .xz, .7z), Markdown (.md) and text (.txt)."


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    size: int
    stamp: str


def is_note(name: str) -> bool:
    return name.lower().endswith(NOTE_SUFFIXES)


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
        advice = suggest(path.name, siblings)
        raise InputError(
            f"There is no file or folder {path}.", advice if "Did" in advice else "Check its name."
        )
    if path.suffix.lower() not in (*NOTE_SUFFIXES, *DUMP_SUFFIXES):
        raise InputError(f"{path} is not a lore file.", _WHAT_IS_READ)
    return [_source(station, path.resolve())]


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
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _CLUTTER.match(name))
        for name in [*sorted(names), *folders]:
            path = Path(parent, name)
            if _CLUTTER.match(name):
                continue
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(folder)):
                reporter.warn(f"{path} links to somewhere outside {folder.name}, and is not followed.")
            elif path.is_file() and path.suffix.lower() in (*NOTE_SUFFIXES, *DUMP_SUFFIXES):
                found.append(_source(station, path))
            elif path.is_file() and (
                name_the_rest or path.suffix.lower() in (".docx", ".doc", ".pdf", ".rtf", ".odt")
            ):
                others.append(name)
    if others:
        more = f" and {len(others) - 3:,} more" if len(others) > 3 else ""
        reporter.note(f"Passing over {', '.join(others[:3])}{more} in {folder}. {_WHAT_IS_READ}")
    return found


def _source(station: Station, path: Path) -> Source:
    status = path.stat()
    stamp = f"{READING_VERSION} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Source(path, source_name(station, path), status.st_size, stamp)
