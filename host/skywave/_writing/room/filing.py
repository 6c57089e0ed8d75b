"""Adding entries to the owner's TOML files, and changing nothing that is in them."""

import itertools
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from filelock import FileLock

from skywave._packs.entries import MATERIAL_FORMAT
from skywave._packs.plots import PlotFile
from skywave._packs.world_file import WorldFile
from skywave._station.station import Station, as_dj_id
from skywave._support.files import files_in, find_child, read_text, write_atomically
from skywave._writing.room.minutes import refuse_link, room_folder
from skywave._writing.room.tables import TABLES, Table
from skywave.errors import InputError

_HEADER = (
    "# Drafted from the lore by: skywave world draft\n"
    "# Edit or delete what you like. Later drafts only add to the end.\n"
    f"format = {MATERIAL_FORMAT}\n"
)
_ADDS = "# These go beside the pack's own.\nreplaces = []\n"
_FIRST_KEYS = ("id", "name", "word", "title", "topic")


def model_of(table: Table) -> type[PlotFile | WorldFile]:
    return PlotFile if table.timeline else WorldFile


def as_file(table: Table, entries: Sequence[dict[str, Any]]) -> dict[str, Any]:
    return {"words": entries[0]} if table.name == "money" else {table.key: list(entries)}


def append(station: Station, table: Table, entries: Sequence[dict[str, Any]]) -> Path:
    """A file is read at the last moment. One that is broken, as in mid-edit, is left for a new one."""
    with FileLock(room_folder(station) / "filing.lock"):
        for path in _paths(station, table):
            try:
                text = read_text(path) if path.exists() else _HEADER + ("" if table.timeline else _ADDS)
                held = tomllib.loads(text)
                # After a kill, they may be there already.
                new = [entry for entry in entries if not _is_in(held, table, entry)]
                if new:
                    text = text.removesuffix("\n") + "\n\n" + _as_toml(as_file(table, new))
                    model_of(table).model_validate(tomllib.loads(text), context=station.calendar)
            except (InputError, ValueError, RecursionError):
                if not path.exists():
                    raise
                continue
            if new:
                write_atomically(path, text.encode())
            return path
    raise AssertionError("The paths never end.")


def hand_over(station: Station, old: str, new: str) -> None:
    """A renamed DJ keeps the room's minutes, and what is theirs alone in world/."""
    minutes = room_folder(station) / old
    if minutes.is_dir() and not minutes.with_name(new).exists():
        minutes.rename(minutes.with_name(new))
    for path in files_in(station.child("world"), ".toml"):
        with suppress(ValueError):  # The next run says what is wrong with it.
            document = tomlkit.parse(read_text(path))
            tables = (document.get(table.name, ()) for table in TABLES.values() if table.is_the_djs)
            groups = (group for table in tables for group in table if isinstance(group, dict))
            if theirs := [group for group in groups if as_dj_id(str(group.get("dj", ""))) == old]:
                for group in theirs:
                    group["dj"] = new
                write_atomically(path, tomlkit.dumps(document).encode())


def _paths(station: Station, table: Table) -> Iterator[Path]:
    folder = station.child("plots" if table.timeline else "world")
    refuse_link(folder)
    for number in itertools.count(1):
        path = find_child(folder, f"drafted-{table.name}{f'_{number}' if number > 1 else ''}.toml")
        if not path.is_symlink():
            yield path


def _is_in(held: dict[str, Any], table: Table, entry: dict[str, Any]) -> bool:
    found = held.get("words" if table.name == "money" else table.key)
    return entry == found or (isinstance(found, list) and entry in found)


def _as_toml(tables: dict[str, Any]) -> str:
    return tomlkit.dumps(_laid_out(tables, "")).strip("\n") + "\n"


def _laid_out(value: Any, key: str) -> Any:
    """What an entry is called comes first, and a list of sentences has one to a line."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda name: name not in _FIRST_KEYS)
        return {name: _laid_out(value[name], name) for name in keys}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_laid_out(each, key) for each in value]
    if isinstance(value, list) and len(value) > 1 and key not in ("sources", "keywords"):
        array = tomlkit.array()
        array.extend(value)
        return array.multiline(True)
    return value
