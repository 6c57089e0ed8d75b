"""Weather as a function of the seed, the region and the date, so that tomorrow's can be forecast today."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from skywave._packs.entries import SEASONS
from skywave._packs.world_file import Climate, Condition, Region, Sky
from skywave._support.seeded import mix, salt_of

WET: tuple[Condition, ...] = ("showers", "rain", "storm", "snow")
FORECAST_SKILL = 0.87
_COLDEST_DAY = 20
_WARMEST_HOUR = 15
EASED: dict[Condition, Condition] = {
    "storm": "showers",
    "rain": "showers",
    "snow": "cloud",
    "fog": "cloud",
    "wind": "fair",
}
_NEAR_MISS: dict[Condition, Condition] = {
    "clear": "cloud",
    "fair": "showers",
    "cloud": "showers",
    "fog": "fair",
    "wind": "fair",
    "showers": "fair",
    "rain": "cloud",
    "storm": "cloud",
    "snow": "cloud",
    "heat": "fair",
}


class _Normals(NamedTuple):
    """Temperatures are in Celsius; the rest are shares of the time."""

    winter: float
    summer: float
    daily_swing: float
    winter_wet: float
    summer_wet: float
    fog: float
    wind: float


_NORMALS: dict[Climate, _Normals] = {
    "temperate": _Normals(3, 20, 4.5, 0.34, 0.26, 0.12, 0.12),
    "arid": _Normals(9, 28, 7, 0.26, 0.14, 0.03, 0.22),
    "coastal": _Normals(7, 18, 3, 0.42, 0.26, 0.28, 0.22),
    "mountain": _Normals(-3, 15, 5.5, 0.36, 0.3, 0.16, 0.18),
    "tropical": _Normals(24, 28, 4, 0.2, 0.52, 0.06, 0.1),
    "polar": _Normals(-22, 3, 2.5, 0.26, 0.28, 0.14, 0.3),
}


def spell_of(moment: datetime) -> int:
    """The sky holds for a spell of half a day. Even spells are mornings."""
    return moment.toordinal() * 2 + (moment.hour >= 12)


@dataclass(frozen=True)
class Weather:
    region: Region
    salt: int

    def season(self, day: date) -> str:
        return SEASONS[((day.month - 3) // 3 + 2 * self.region.southern) % 4]

    def celsius(self, day: int, hour: float) -> float:
        """On a day given by its ordinal."""
        normals = _NORMALS[self.region.climate]
        time = day + hour / 24
        mean = normals.winter + (normals.summer - normals.winter) * self._summer(day)
        anomaly = (self._drift("warmth", time / 3.5) - 0.5) * (4 if self.region.climate == "tropical" else 11)
        swing = normals.daily_swing * (1.3 - 0.8 * self._drift("damp", (2 * time - 0.5) / 2.6))
        return mean + anomaly + swing * math.cos((hour - _WARMEST_HOUR) * math.pi / 12)

    def high(self, day: int) -> float:
        return max(self.celsius(day, hour) for hour in range(11, 19))

    def low(self, day: int) -> float:
        return min(self.celsius(day, hour) for hour in range(8))

    def condition(self, spell: int) -> Condition:
        normals = _NORMALS[self.region.climate]
        day, afternoon = divmod(spell, 2)
        wet_share = normals.winter_wet + (normals.summer_wet - normals.winter_wet) * self._summer(day)
        damp = 0.8 * self._drift("damp", spell / 2.6) + 0.2 * self._roll("damp spell", spell)
        # Blending bunches the values about a half, and this spreads them out again.
        dryness = 0.5 - math.erf((damp - 0.5) / 0.3) / 2
        warmth = self.celsius(day, 17 if afternoon else 7)
        if dryness < wet_share:
            if warmth < 1.5:
                return "snow"
            if dryness < wet_share * 0.25 and warmth > 9:
                return "storm"
            return "rain" if dryness < wet_share * 0.55 else "showers"
        if self._roll("wind", spell) < normals.wind:
            return "wind"
        if not afternoon and warmth < 22 and self._roll("fog", spell) < normals.fog:
            return "fog"
        if dryness < wet_share + 0.16:
            return "cloud"
        if afternoon and warmth > 33:
            return "heat"
        return "fair" if dryness < wet_share + 0.42 else "clear"

    def forecast(self, spell: int) -> Condition:
        """What every bulletin says of a spell beforehand."""
        condition = self.condition(spell)
        if self._roll("forecast", spell) < FORECAST_SKILL:
            return condition
        guess = _NEAR_MISS[condition]
        return "snow" if guess in WET and self.celsius(spell // 2, 17 if spell % 2 else 7) < 1.5 else guess

    def sky(self, skies: Sequence[Sky], condition: Condition, spell: int) -> Sky:
        """What the condition is in this world. One that it lacks gives way to the nearest that it has."""
        nearest = (condition, EASED.get(condition), _NEAR_MISS[condition], "cloud", "fair", "clear")
        alike = ([sky for sky in skies if sky.like == like] for like in nearest)
        choice = next(filter(None, alike), skies)
        return random.Random(mix(self.salt, spell)).choices(choice, [sky.share for sky in choice])[0]

    def _summer(self, day: int) -> float:
        """From 0 in the depth of winter to 1 at the height of summer."""
        phase = math.cos((day - _COLDEST_DAY) % 365.2425 / 365.2425 * math.tau)
        return (1 + phase) / 2 if self.region.southern else (1 - phase) / 2

    def _roll(self, name: str, step: int) -> float:
        return mix(self.salt + salt_of(name), step) % 10_000 / 10_000

    def _drift(self, name: str, time: float) -> float:
        step = math.floor(time)
        blend = (1 - math.cos((time - step) * math.pi)) / 2
        return self._roll(name, step) * (1 - blend) + self._roll(name, step + 1) * blend
