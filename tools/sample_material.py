"""Check a station's plots and world material, and print one table of it as it would be worded."""

import argparse
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel

from skywave._station.creation import create_station
from skywave._station.dj import Dj
from skywave._station.station import Station, load_station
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
)
_UNSPOKEN = ("id", "name", "timeline", "when", "region", "sky")
_SOME_HOUR = 1_800_000_000


def worded(station: Station, dj: Dj, tables: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each text of the tables, and whether the DJ may say it."""
    hour = Hour(Setting(station, dj, (), seed=0), World(), _SOME_HOUR)
    material = hour.setting.material
    for table in tables:
        for entry in material.plots if table == "plots" else getattr(material.world, table):
            shared = FactWriter(hour, sponsor=getattr(entry, "name", ""))
            for text in _texts(entry):
                writer = FactWriter(hour) if hasattr(entry, "lines") else shared
                telling = writer.tell(text, hour.dice.randrange(720))
                yield telling.text, hour.allows_in_break(telling.text)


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
    parser.add_argument("--dj")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        station = load_station(arguments.station) if arguments.station else create_station(Path(folder))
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
