"""All that one DJ's world is made from: the station's own files over the built-in material."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from skywave._station.creation import BUNDLED
from skywave._station.dj import Dj
from skywave._station.material.entries import Entry
from skywave._station.material.grammar import parse, placeholders_in
from skywave._station.material.plots import FORTUNES, Plot, PlotFile, role_of
from skywave._station.material.world_file import SETTING_PLACEHOLDERS, WorldFile
from skywave._station.reading import read_toml
from skywave._station.station import Station
from skywave._support.files import files_in
from skywave._support.suggest import suggest
from skywave.errors import InputError

BUILTIN = Path(__file__).parent / "builtin"
# Built-in names would be strangers in a world that has its own.
_REPLACED = ("townspeople", "sponsors", "holidays")
_OWN = ("places", "factions")
_ADDED = ("regions", "news", "notices", "dedications", "scenes", "rumours", "emergencies")
_PLAIN_FIELDS = ("id", "name", "short", "job", "spoken", "region", "places", "factions", "changes")

File = TypeVar("File", bound=BaseModel)


@dataclass(frozen=True)
class Material:
    world: WorldFile
    builtin: WorldFile
    plots: tuple[Plot, ...]
    spare_plots: tuple[Plot, ...]
    """Told only while all of the station's own are resting."""

    @property
    def uses_builtin(self) -> bool:
        return self.world.stock is not False


def load_material(station: Station, dj: Dj) -> Material:
    world_files = _read_folder(station.child("world"), WorldFile)
    plot_files = _read_folder(station.child("plots"), PlotFile)
    own, builtin = _joined(world_files.values(), dj), _joined(_builtin_files().values(), dj)
    words = {**builtin.words, **own.words}
    for path, file in (*world_files.items(), *plot_files.items()):
        check_placeholders(path, file, words)

    tables: dict[str, Any] = {"words": words}
    for name in (*_REPLACED, *_ADDED):
        alone = getattr(own, name) and (name in _REPLACED or own.stock is False)
        tables[name] = getattr(own, name) + (() if alone else getattr(builtin, name))
    plots = _plots(plot_files)
    return Material(
        world=own.model_copy(update=tables),
        builtin=builtin,
        plots=tuple(plot for plot in plots.values() if plot.known_to(dj)),
        spare_plots=tuple(plot for plot in _bundled_plots().values() if plot.id not in plots),
    )


def check_placeholders(path: Path, file: BaseModel, words: Mapping[str, object]) -> None:
    for field, text in _texts(file, ""):
        # A word that could hold another list could also hold itself.
        known = [*FORTUNES, *SETTING_PLACEHOLDERS, *(() if field == "words" else words)]
        known += ["sponsor"] if field in ("pitches", "slogans") else []
        for placeholder in placeholders_in(parse(text)):
            if role_of(placeholder) not in known and placeholder not in known:
                raise InputError(
                    f'{path}: there is no placeholder {{{placeholder}}} for "{text:.50}".',
                    suggest(placeholder, known),
                )


def _texts(value: object, field: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        if "{" in value:
            yield field, value
    elif isinstance(value, BaseModel):
        for name, child in value:
            if name not in _PLAIN_FIELDS:
                yield from _texts(child, name)
    elif isinstance(value, tuple | dict):
        for child in value.values() if isinstance(value, dict) else value:
            yield from _texts(child, field)


def _read_folder(folder: Path, model: type[File]) -> dict[Path, File]:
    return {path: read_toml(path, model) for path in files_in(folder, ".toml")}


@cache
def _builtin_files() -> dict[Path, WorldFile]:
    return _read_folder(BUILTIN, WorldFile)


@cache
def _bundled_plots() -> dict[str, Plot]:
    return _plots(_read_folder(BUNDLED / "plots", PlotFile))


def _plots(files: dict[Path, PlotFile]) -> dict[str, Plot]:
    plots: dict[str, Plot] = {}
    for path, file in files.items():
        for plot in file.plots:
            if plots.setdefault(plot.id, plot) is not plot:
                raise InputError(f'{path}: another plot already has the id "{plot.id}".', "Rename one.")
    return plots


def _joined(files: Iterable[WorldFile], dj: Dj) -> WorldFile:
    tables: dict[str, Any] = dict(WorldFile())
    for file in files:
        for name in (*_OWN, *_REPLACED, *_ADDED):
            entries = getattr(file, name)
            tables[name] += tuple(
                each for each in entries if not isinstance(each, Entry) or each.known_to(dj)
            )
        for name, words in file.words.items():
            tables["words"][name] = tables["words"].get(name, ()) + words
        for name in ("degrees", "stock"):
            if getattr(file, name) is not None:
                tables[name] = getattr(file, name)
    return WorldFile.model_construct(**tables)
