"""What one DJ's world is made from: the station's files, over its genre's pack, over the plain one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from skywave._language.calendar import REAL, Calendar
from skywave._packs.entries import Entry
from skywave._packs.placeholders import check_placeholders, check_wordings
from skywave._packs.plots import Plot, PlotFile
from skywave._packs.wordings import innermost_first
from skywave._packs.world_file import NAME_TABLES, TABLES, WorldFile
from skywave._station.dj import Dj
from skywave._station.reading import read_toml
from skywave._station.settings.genres import Genre, pack_folder, packs_of
from skywave._station.station import Station
from skywave._support.files import files_in, read_text
from skywave.errors import InputError

Origin = Literal["drafted", "written", "plain"]
"""From the most particular to the least: a model wrote it from the lore, it is the owner's or the genre's, or
it lies beneath a genre."""

# Another's names would be strangers in a world that has its own.
_REPLACED_BY_STATION = ("townspeople", "sponsors", "holidays", "examples")
# What happens in any world happens in each genre too.
_KEPT_BY_GENRE = ("news", "notices", "dedications", "scenes", "rumours", "monologues", "threads", "calls")
# A station cannot be worded without these, so they outlast `stock = false`.
_BARE = ("skies", "examples", "townspeople", *NAME_TABLES)
_PADDING = ("beat.", "remark.")
_LISTS = ("phrases", "frames", "words")
_SETTINGS = ("degrees", "stock", "tone", "stakes")

File = TypeVar("File", bound=BaseModel)


@dataclass(frozen=True)
class Material:
    world: WorldFile
    """Its `places` and the like are the station's own."""
    stand_ins: WorldFile
    """Its names make up the number where the lore and the station have too few."""
    plain: WorldFile
    """What of `world` lies beneath a genre."""
    plots: tuple[Plot, ...]
    spare_plots: tuple[tuple[Plot, ...], ...]
    """Each pack's are told only while all that go before are resting."""
    tone: str
    stakes: str

    def by_origin(self, table: str) -> dict[Origin, tuple[Any, ...]]:
        plain = set(map(id, getattr(self.plain, table)))
        found: dict[Origin, tuple[Any, ...]] = {}
        for entry in getattr(self.world, table):
            origin: Origin = "drafted" if entry.sources else "plain" if id(entry) in plain else "written"
            found[origin] = (*found.get(origin, ()), entry)
        return found


def load_material(station: Station, dj: Dj) -> Material:
    settings = station.settings
    world_files = _read_folder(station.child("world"), WorldFile, station.calendar)
    plot_files = _read_folder(station.child("plots"), PlotFile, station.calendar)
    own = _joined(world_files.values(), dj)
    has_spares = own.stock is not False and not any(file.is_emptied for file in plot_files.values())
    if settings.genre != "village":
        plot_files = {path: _without_the_village(file) for path, file in plot_files.items()}
    packs = packs_of(settings.genre)
    beneath = _genre(settings.genre) if own.stock is not False else _bare(settings.genre)

    own = _with_lists_added(own, beneath, world_files.values())
    replaced = {table for file in world_files.values() for table in _replaced_by(file, dj)}
    if own.stock is False:
        replaced |= {table for table in ("skies", "townspeople") if getattr(own, table)}
    world = _over(own, beneath, {*replaced, *NAME_TABLES})
    if station.calendar.weekdays and "weekday" not in own.words:
        world = world.model_copy(update={"words": {**world.words, "weekday": station.calendar.weekdays}})
    for path, file in (*world_files.items(), *plot_files.items()):
        check_placeholders(path, file, world.words)
    check_placeholders(station.child("djs") / f"{dj.id}.toml", dj.threads, world.words)
    for path, file in world_files.items():
        if file.phrases or file.frames:
            _check_calls(path, world)
            check_wordings(path, file, world, complete_packs())

    plots = _plots(plot_files)
    barred = {table for file in world_files.values() for table in file.emptied | set(file.replaces or ())}
    return Material(
        world=world,
        stand_ins=beneath.model_copy(update=dict.fromkeys(barred, ())),
        plain=_genre("plain") if len(packs) > 1 else WorldFile(),
        plots=tuple(plot for plot in plots.values() if plot.known_to(dj)),
        spare_plots=tuple(
            tuple(plot for plot in pack_plots(pack).values() if plot.id not in plots)
            for pack in reversed(packs if has_spares else ())
        ),
        tone=settings.tone or world.tone or "",
        stakes=settings.stakes or world.stakes or "",
    )


def complete_packs() -> tuple[WorldFile, ...]:
    return _genre("plain"), _genre("village")


@cache
def pack_plots(genre: Genre) -> dict[str, Plot]:
    return _plots(_read_folder(pack_folder(genre) / "plots", PlotFile))


@cache
def _genre(genre: Genre) -> WorldFile:
    pack = _joined(_read_folder(pack_folder(genre) / "world", WorldFile).values())
    if len(packs_of(genre)) == 1:
        return pack
    replaced = [table for table in TABLES if table not in _KEPT_BY_GENRE and getattr(pack, table)]
    return _over(pack, _genre("plain"), replaced)


def _bare(genre: Genre) -> WorldFile:
    """The plain pack's wording, with no padding. The genre's words stay, for the owner's lines."""
    plain = _genre("plain")
    return WorldFile().model_copy(
        update={
            **{name: getattr(plain, name) for name in (*_BARE, "frames", "tone", "stakes")},
            "skies": tuple(sky.model_copy(update={"remarks": ()}) for sky in plain.skies),
            "phrases": {
                name: () if name.startswith(_PADDING) else texts for name, texts in plain.phrases.items()
            },
            "words": {**_genre(genre).words, **plain.words},
        }
    )


def _without_the_village(file: PlotFile) -> PlotFile:
    """A station that began as a village has copies of its plots. Those that were edited are the owner's."""
    copies = pack_plots("village")
    return file.model_copy(
        update={"plots": tuple(plot for plot in file.plots if plot != copies.get(plot.id))}
    )


def _replaced_by(file: WorldFile, dj: Dj) -> set[str]:
    usual = [table for table in _REPLACED_BY_STATION if _known(getattr(file, table), dj)]
    return file.emptied | set(usual if file.replaces is None else file.replaces)


def _with_lists_added(own: WorldFile, beneath: WorldFile, files: Collection[WorldFile]) -> WorldFile:
    """A list of phrases or frames keeps the pack's wordings if every file that has it says `adds`."""
    tables = {name: dict(getattr(own, name)) for name in ("phrases", "frames")}
    for name, lists in tables.items():
        for key in lists:
            if all(file.adds for file in files if key in getattr(file, name)):
                lists[key] += getattr(beneath, name).get(key, ())
    return own.model_copy(update=tables)


def _over(top: WorldFile, beneath: WorldFile, replaced: Collection[str]) -> WorldFile:
    return top.model_copy(
        update={
            **{name: getattr(top, name) + getattr(beneath, name) for name in TABLES if name not in replaced},
            **{name: {**getattr(beneath, name), **getattr(top, name)} for name in _LISTS},
            **{name: getattr(beneath, name) for name in _SETTINGS if getattr(top, name) is None},
        }
    )


def _joined(files: Iterable[WorldFile], dj: Dj | None = None) -> WorldFile:
    tables: dict[str, Any] = dict(WorldFile())
    for file in files:
        for name in TABLES:
            tables[name] += _known(getattr(file, name), dj)
        for name in _LISTS:
            for key, texts in getattr(file, name).items():
                tables[name][key] = tables[name].get(key, ()) + texts
        for name in _SETTINGS:
            if getattr(file, name) is not None:
                tables[name] = getattr(file, name)
    return WorldFile.model_construct(**tables)


def _known(entries: Sequence[Any], dj: Dj | None) -> tuple[Any, ...]:
    return tuple(each for each in entries if not dj or not isinstance(each, Entry) or each.known_to(dj))


def _check_calls(path: Path, world: WorldFile) -> None:
    try:
        innermost_first(world.phrases)
        innermost_first(world.frames)
    except ValueError as error:
        raise InputError(f"{path}: {error}", "Write its words out in place of a placeholder.") from None


def _read_folder(folder: Path, model: type[File], calendar: Calendar = REAL) -> dict[Path, File]:
    return {path: _read(path, read_text(path), model, calendar) for path in files_in(folder, ".toml")}


@lru_cache(maxsize=256)
def _read(path: Path, text: str, model: type[File], calendar: Calendar) -> File:
    """The planner, the writers and the checks each ask, and a file is parsed once for each `text` it has."""
    return read_toml(path, model, calendar)


def _plots(files: dict[Path, PlotFile]) -> dict[str, Plot]:
    plots: dict[str, Plot] = {}
    for path, file in files.items():
        for plot in file.plots:
            if plots.setdefault(plot.id, plot) is not plot:
                raise InputError(f'{path}: another plot already has the id "{plot.id}".', "Rename one.")
    return plots
