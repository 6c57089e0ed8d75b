"""Check a station's plots and world material, and print one table of it as it would be worded."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from skywave._station.creation import create_station
from skywave._station.station import Station, load_station
from skywave._world.hour import Hour
from skywave._world.setting import Setting
from skywave._world.state import World
from skywave._world.teller import Teller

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


def texts_of(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for child in value:
            yield from texts_of(child)
    elif isinstance(value, BaseModel):
        yield from texts_of(tuple(child for name, child in value if name not in _UNSPOKEN))


def sample(station: Station, table: str | None, dj: str | None) -> None:
    setting = Setting(station, station.dj(dj), (), seed=0)
    hour = Hour(setting, World(), _SOME_HOUR)
    for name in [table] if table else TABLES:
        entries = setting.material.plots if name == "plots" else getattr(setting.material.world, name)
        count = 0
        for entry in entries:
            teller = Teller(hour, sponsor=getattr(entry, "name", ""))
            for text in texts_of(entry):
                worded = (
                    (Teller(hour) if hasattr(entry, "lines") else teller)
                    .tell(text, hour.dice.randrange(720))
                    .text
                )
                count += 1
                if not hour.allows_in_break(worded):
                    print(f"NEVER AIRS (a clock time, a later year or a forbidden subject): {worded}")
                elif table:
                    print(worded)
        print(f"{name}: {len(entries)} entries, {count} texts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", nargs="?", choices=TABLES)
    parser.add_argument("--station", type=Path, help="default: the bundled one")
    parser.add_argument("--dj")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        station = load_station(arguments.station) if arguments.station else create_station(Path(folder))
        sample(station, arguments.table, arguments.dj)


if __name__ == "__main__":
    main()
