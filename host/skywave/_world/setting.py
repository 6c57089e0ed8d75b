"""What stays the same from hour to hour."""

from collections.abc import Sequence

from skywave._language.numbers import in_words
from skywave._packs.material import Material, load_material
from skywave._packs.placeholders import templates_in
from skywave._packs.plots import role_of
from skywave._packs.wordings import names_in, usable
from skywave._packs.world_file import Region, Sky
from skywave._records.lore import Passage
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._support.seeded import salt_of
from skywave._world.cast import Cast
from skywave._world.decks import decks_of
from skywave._world.weather import Weather

NO_REGION = "the district"
_DEALT = ("news", "notices", "dedications", "scenes", "rumours", "sponsors")


class Setting:
    def __init__(self, station: Station, dj: Dj, subjects: Sequence[Passage], seed: int) -> None:
        self.station = station
        self.dj = dj
        self.salt = salt_of(seed, dj.id)
        self.order = station.settings.order
        self.censor = Censor(dj)
        self.material = material = load_material(station, dj)
        self.cast = Cast(material, subjects, dj, station.name_on_air(dj))
        world = material.world
        self.has_seasons = bool(world.skies) and world.degrees != "none"
        self._lacking = {
            role for role, members in self.cast.roles.items() if not members
        } - world.words.keys()
        self._lacking |= set() if self.has_seasons else {"temperature", "season"}

        self.plot_tiers = [
            list(filter(self.can_tell, plots)) for plots in (material.plots, *material.spare_plots)
        ]
        self.plots = {plot.id: plot for plots in self.plot_tiers for plot in plots}
        self.decks = {table: decks_of(material, table, self.can_tell) for table in _DEALT}
        self.emergencies = list(filter(self.can_tell, world.emergencies))
        self.phrases = usable(
            {**world.phrases, **_phrases_of(world.skies)}, lambda name: role_of(name) not in self._lacking
        )
        """The wordings of what the simulation itself reports, by dotted name."""
        self._materials = {dj.id: material}

        self.weather, *self.weather_elsewhere = (
            Weather(region, salt_of(seed, region.name, dj.year)) for region in home_first(world.regions, dj)
        )

    def presenter(self, at: int) -> Dj | None:
        return self.station.presenter(self.dj, at)

    def material_of(self, presenter: Dj) -> Material:
        if presenter.id not in self._materials:
            self._materials[presenter.id] = load_material(self.station, presenter)
        return self._materials[presenter.id]

    def can_tell(self, item: object) -> bool:
        """It needs no role that nobody can fill, and no season in a world without any."""
        names = (name for _, text in templates_in(item) for name in names_in(text))
        return not self._lacking or not any(role_of(name) in self._lacking for name in names)

    def spoken(self, region: str) -> str:
        regions = self.material.world.regions
        return (
            next((each.spoken for each in regions if each.name.casefold() == region.casefold()), None)
            or region
        )

    def degrees(self, celsius: float) -> str:
        value = round(celsius if self.material.world.degrees == "celsius" else celsius * 1.8 + 32)
        return f"{in_words(value)} degree{'' if abs(value) == 1 else 's'}"


def home_first(regions: Sequence[Region], dj: Dj) -> list[Region]:
    by_name = {region.name.casefold(): region for region in regions}
    home = dj.region or next(iter(by_name), NO_REGION)
    return [by_name.pop(home.casefold(), Region(name=home)), *by_name.values()]


def _phrases_of(skies: Sequence[Sky]) -> dict[str, tuple[str, ...]]:
    return {
        name: texts
        for sky in skies
        for name, texts in (
            (f"sky.{sky.name}", sky.wordings or (sky.name,)),
            (f"sky.{sky.name}_by_day", sky.by_day),
            (f"remark.{sky.name}", sky.remarks),
        )
    }
