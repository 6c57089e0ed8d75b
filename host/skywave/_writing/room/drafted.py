"""What the room has drafted, for the owner to read, change or discard."""

import hashlib
import tomllib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock
from pydantic import BaseModel

from skywave._packs.material import load_material
from skywave._packs.placeholders import check_placeholders
from skywave._packs.plots import PlotFile
from skywave._packs.world_file import WorldFile
from skywave._station.reading import parse_toml
from skywave._station.revising import Keys, revised, without_entry
from skywave._station.station import Station
from skywave._support.files import files_in, read_text, write_atomically
from skywave._writing.room.minutes import room_folder
from skywave.errors import InputError

_FOLDERS: dict[str, type[BaseModel]] = {"world": WorldFile, "plots": PlotFile}
# These say where an item is from and when it airs. The rest is what is heard.
_BOOKKEEPING = {"id", "timeline", "sources", "since", "until", "region", "dj", "when"}


class Drafted(NamedTuple):
    path: Path
    keys: Keys
    entry: dict[str, Any]

    @property
    def id(self) -> str:
        """It lasts while others come and go, and changes when the item does."""
        return hashlib.sha256(ascii((self.path.name, self.entry)).encode()).hexdigest()[:16]

    @property
    def parts(self) -> dict[str, Any]:
        """Its texts, numbers and lists of texts, by keys with dots between, such as "acts.0.text"."""
        return dict(_leaves({key: value for key, value in self.entry.items() if key not in _BOOKKEEPING}))


def drafted_files(station: Station) -> list[Path]:
    paths = (path for folder in _FOLDERS for path in files_in(station.child(folder), ".toml"))
    return [path for path in paths if path.name.lower().startswith("drafted-")]


def drafted_items(station: Station) -> Iterator[Drafted]:
    for path in drafted_files(station):
        text = read_text(path)
        _parsed(station, path, text)
        yield from _items_in(path, text)


def change_item(station: Station, item_id: str, parts: Mapping[str, Any]) -> None:
    def change(text: str, item: Drafted) -> str:
        if unknown := parts.keys() - item.parts.keys():
            raise InputError(f'The item has no "{min(unknown)}".', "Open it again.")
        return revised(text, {(*item.keys, *_keys(name)): value for name, value in parts.items()})

    _revise(station, item_id, change)


def discard_item(station: Station, item_id: str) -> None:
    def discard(text: str, item: Drafted) -> str:
        key, *number = item.keys
        return without_entry(text, str(key), int(number[0])) if number else revised(text, {item.keys: None})

    _revise(station, item_id, discard)


def _revise(station: Station, item_id: str, change: Callable[[str, Drafted], str]) -> None:
    """A draft that is going on waits, and adds to the result."""
    words = load_material(station, station.dj()).world.words
    room_folder(station).mkdir(parents=True, exist_ok=True)
    with FileLock(room_folder(station) / "filing.lock"):
        path = _find(drafted_items(station), item_id).path
        text = read_text(path)
        text = change(text, _find(_items_in(path, text), item_id))
        check_placeholders(path, _parsed(station, path, text), words)
        write_atomically(path, text.encode())


def _parsed(station: Station, path: Path, text: str) -> BaseModel:
    return parse_toml(path, text, _FOLDERS[path.parent.name.lower()], station.calendar)


def _find(items: Iterator[Drafted], item_id: str) -> Drafted:
    if item := next((each for each in items if each.id == item_id), None):
        return item
    raise InputError("That item was changed or discarded meanwhile.", "Look at it again in the list.")


def _items_in(path: Path, text: str) -> Iterator[Drafted]:
    for key, held in tomllib.loads(text).items():
        if key == "words":
            yield Drafted(path, (key,), held)
        elif isinstance(held, list):
            yield from (
                Drafted(path, (key, n), each) for n, each in enumerate(held) if isinstance(each, dict)
            )


def _leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        yield name, value
        return
    for key, inner in value.items():
        yield from _leaves(inner, f"{name}.{key}" if name else key)


def _keys(name: str) -> Keys:
    return tuple(int(key) if key.isdecimal() else key for key in name.split("."))
