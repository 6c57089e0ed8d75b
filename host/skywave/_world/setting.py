"""What stays the same from hour to hour."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from skywave._language.numbers import in_words
from skywave._records.lore import Passage
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.material.combined import load_material
from skywave._station.material.grammar import read_rules
from skywave._station.material.world_file import Lines, Region
from skywave._station.station import Station
from skywave._support.seeded import salt_of
from skywave._world.cast import Cast
from skywave._world.weather import Weather

NO_REGION = "the district"


class Setting:
    def __init__(self, station: Station, dj: Dj, subjects: Sequence[Passage], seed: int) -> None:
        self.station = station
        self.dj = dj
        self.salt = salt_of(seed, dj.id)
        self.order = station.settings.running_order
        self.censor = Censor(dj)
        self.material = load_material(station, dj)
        self.cast = Cast(self.material, subjects, dj, station.settings.name)
        self.plots = {plot.id: plot for plot in (*self.material.plots, *self.material.spare_plots)}
        world = self.material.world
        self.lines = {
            name: _by_occasion(getattr(world, name)) for name in ("news", "notices", "dedications", "scenes")
        }
        regions = {region.name.casefold(): region for region in world.regions}
        home = dj.region or next(iter(regions), NO_REGION)
        self.weather, *self.weather_elsewhere = (
            Weather(region, salt_of(seed, region.name, dj.year))
            for region in (regions.pop(home.casefold(), Region(name=home)), *regions.values())
        )

    def spoken(self, region: str) -> str:
        regions = self.material.world.regions
        return (
            next((each.spoken for each in regions if each.name.casefold() == region.casefold()), None)
            or region
        )

    def degrees(self, celsius: float) -> str:
        value = round(celsius if self.material.world.degrees == "celsius" else celsius * 1.8 + 32)
        return f"{in_words(value)} degree{'' if abs(value) == 1 else 's'}"


def _by_occasion(groups: Sequence[Lines]) -> dict[tuple[str, ...], tuple[str, ...]]:
    merged: dict[tuple[str, ...], tuple[str, ...]] = {}
    for group in groups:
        when = tuple(sorted(set(group.when)))
        merged[when] = merged.get(when, ()) + group.lines
    return merged


@cache
def phrases() -> dict[str, list[str]]:
    """The wordings of what the simulation itself reports, by dotted name."""
    return read_rules(Path(__file__).parent / "phrases")
