"""Check a station's plots and world material, and print one table of it as it would be worded."""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel

from skywave._packs.material import complete_packs, load_material
from skywave._packs.placeholders import check_placeholders, check_wordings
from skywave._packs.plots import PlotFile
from skywave._packs.world_file import CALL_PLACEHOLDERS, WorldFile
from skywave._station.creation import create_station
from skywave._station.dj import Dj
from skywave._station.reading import read_toml
from skywave._station.settings.genres import GENRES, Genre, pack_folder
from skywave._station.station import Station, load_station
from skywave._support.files import files_in
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour
from skywave._world.setting import Setting
from skywave._world.state import World
from skywave.errors import InputError

TABLES = (
    "plots",
    "rumours",
    "news",
    "notices",
    "sponsors",
    "dedications",
    "scenes",
    "holidays",
    "emergencies",
    "skies",
    "monologues",
    "threads",
    "calls",
)
_UNSPOKEN = (
    "id",
    "name",
    "timeline",
    "when",
    "region",
    "sky",
    "like",
    "keywords",
    "sources",
    "changes",
    "about",
    "dj",
)
_A_CALL = {name: name.upper() for name in CALL_PLACEHOLDERS}
_SOME_HOUR = 1_800_000_000


def worded(station: Station, dj: Dj, tables: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each text of the tables, and whether the DJ may say it."""
    hour = Hour(Setting(station, dj, (), seed=0), World(), _SOME_HOUR)
    material = hour.setting.material
    for table in tables:
        for entry in hour.setting.plots.values() if table == "plots" else getattr(material.world, table):
            shared = FactWriter(hour, sponsor=getattr(entry, "name", ""), **_A_CALL)
            for text in filter(hour.setting.can_tell, _texts(entry)):
                writer = FactWriter(hour) if hasattr(entry, "lines") else shared
                telling = writer.tell(text, hour.dice.randrange(720))
                yield telling.text, hour.allows_in_break(telling.text)


def check_pack(genre: Genre, station: Station) -> None:
    """A pack of ours must pass the checks that an owner's files do."""
    world = load_material(station, station.dj()).world
    for path in files_in(pack_folder(genre) / "world", ".toml"):
        check_placeholders(path, file := read_toml(path, WorldFile), world.words)
        check_wordings(path, file, world, complete_packs())
    for path in files_in(pack_folder(genre) / "plots", ".toml"):
        check_placeholders(path, read_toml(path, PlotFile), world.words)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for child in value:
            yield from _texts(child)
    elif isinstance(value, BaseModel):
        yield from _texts(tuple(child for name, child in value if name not in _UNSPOKEN))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", choices=TABLES)
    parser.add_argument("--station", type=Path, help="default: the bundled one")
    parser.add_argument("--genre", choices=GENRES, help="an empty station with this pack")
    parser.add_argument("--dj")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        station = (
            load_station(arguments.station)
            if arguments.station
            else create_station(Path(folder), genre=arguments.genre)
        )
        if arguments.genre:
            check_pack(arguments.genre, station)
        for table in [arguments.table] if arguments.table else TABLES:
            texts = list(worded(station, station.dj(arguments.dj), [table]))
            for text, can_air in texts:
                if not can_air:
                    print(f"NEVER AIRS (a clock time, a later year or a forbidden subject): {text}")
                elif arguments.table:
                    print(text)
            print(f"{table}: {len(texts)} texts")


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
