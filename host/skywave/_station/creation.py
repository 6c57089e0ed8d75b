"""Making a new station folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import tomlkit
import tzlocal

from skywave._station.station import SETTINGS_FILE, Station, load_station
from skywave._support.files import files_in, read_text
from skywave.errors import InputError

BUNDLED = Path(__file__).parent / "bundled"
BLANK = Path(__file__).parent / "blank"
# Folders that name nothing of the bundled world, and so suit any station.
WORLD_NEUTRAL = ("plots", "shows")


def create_station(folder: Path, empty: bool = False) -> Station:
    if folder.exists() and (not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder.", "Choose a new name.")
    shutil.copytree(BLANK if empty else BUNDLED, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    if empty:
        (folder / "lore").mkdir(exist_ok=True)
        for name in WORLD_NEUTRAL:
            for path in files_in(BUNDLED / name, ".toml"):
                (folder / name).mkdir(exist_ok=True)
                shutil.copyfile(path, folder / name / path.name)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n.skywave/\ncheckpoints/\n")
    with editing_settings(folder) as settings:
        settings["timezone"] = _local_zone()
    return load_station(folder)


@contextmanager
def editing_settings(folder: Path) -> Iterator[Any]:
    """station.toml as a document that keeps its comments."""
    path = folder / SETTINGS_FILE
    document = tomlkit.parse(read_text(path))
    yield document
    path.write_text(tomlkit.dumps(document), encoding="utf-8")


def _local_zone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError, OSError):
        return "UTC"
    return name if name in available_timezones() else "UTC"
