"""Making a new station folder."""

import shutil
from pathlib import Path
from zoneinfo import available_timezones

import tzlocal

from skywave._station.revising import revise_settings
from skywave._station.settings.genres import GENRES, Genre, pack_folder, packs_of
from skywave._station.station import Station, load_station
from skywave.errors import InputError

BUNDLED = Path(__file__).parent / "bundled"
BLANK = Path(__file__).parent / "blank"


def create_station(folder: Path, empty: bool = False, genre: str | None = None) -> Station:
    """A `genre` makes it empty too."""
    chosen = _known_genre(genre) if genre is not None else "plain" if empty else None
    if folder.exists() and (not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())):
        raise InputError(f"{folder} already exists and is not an empty folder.", "Choose a new name.")
    _copy(BLANK if chosen else BUNDLED, folder)
    for pack in packs_of(chosen or "village"):
        for name in ("shows", "djs" if chosen else "plots"):
            if (source := pack_folder(pack) / name).is_dir():
                _copy(source, folder / name)
    (folder / "lore").mkdir(exist_ok=True)
    with (folder / ".gitignore").open("a", encoding="utf-8") as ignored:
        ignored.write("\n.skywave/\ncheckpoints/\n")
    revise_settings(folder, timezone=_local_zone(), genre=chosen)
    return load_station(folder)


def _known_genre(name: str) -> Genre:
    for genre in GENRES:
        if genre == name.strip().lower():
            return genre
    raise InputError(f'There is no genre "{name}".', f"Choose from: {', '.join(GENRES)}.")


def _copy(source: Path, folder: Path) -> None:
    shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


def _local_zone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (LookupError, ValueError, OSError):
        return "UTC"
    return name if name in available_timezones() else "UTC"
