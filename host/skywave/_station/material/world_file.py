"""A file of world material, in world/."""

import calendar
import re
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from skywave._station.material.entries import Entry, Name, SomeTexts, Text, Texts, VersionedFile
from skywave._station.material.plots import FORTUNES, role_of
from skywave._station.reading import AnyCase, Section

Climate = Literal["temperate", "arid", "coastal", "mountain", "tropical", "polar"]
Degrees = Literal["fahrenheit", "celsius"]
SETTING_PLACEHOLDERS = ("region", "station", "season")
_LEAP_YEAR = 2000


class Region(Section):
    name: Name
    climate: AnyCase[Climate] = "temperate"
    southern: bool = False
    spoken: Name | None = None
    """As it is said in mid-sentence, if not as it is named: "the Lantern Coast"."""
    preposition: Name = "in"

    def with_preposition(self, text: str) -> str:
        name = self.spoken or self.name
        if self.preposition == "in" or name not in text:
            return text
        text = text.replace(f" in {name}", f" {self.preposition} {name}")
        return text.replace(f"In {name}", f"{self.preposition.capitalize()} {name}")


class Townsperson(Entry):
    name: Name
    short: Name | None = None
    job: Name | None = None


class Holiday(Entry):
    name: Name
    month: int = Field(ge=1, le=12)
    day: int = Field(ge=1, le=31)
    lines: Texts = ()

    @model_validator(mode="after")
    def _real_date(self) -> Self:
        if self.day > (days := calendar.monthrange(_LEAP_YEAR, self.month)[1]):
            raise ValueError(f'"{self.name}" is on day {self.day} of a month that has {days}.')
        return self


class Sponsor(Entry):
    name: Name
    pitches: SomeTexts
    slogans: Texts = ()


class Lines(Entry):
    lines: SomeTexts


class RumourShape(Entry):
    topic: Text
    start: Text
    spread: Text
    confirmed: Text
    debunked: Text


class EmergencyShape(Entry):
    name: Name
    sky: AnyCase[Literal["storm", "wind", "snow", "fog", "rain", "heat"]]
    warning: Text
    advice: SomeTexts
    clear: Text
    later: Texts = ()


class WorldFile(VersionedFile):
    degrees: AnyCase[Degrees | None] = None
    stock: bool | None = None
    """False leaves out Skywave's own lines of each kind of which the station has any."""
    words: dict[AnyCase[str], SomeTexts] = Field(default_factory=dict)
    regions: tuple[Region, ...] = ()
    places: tuple[Name, ...] = ()
    factions: tuple[Name, ...] = ()
    townspeople: tuple[Townsperson, ...] = ()
    holidays: tuple[Holiday, ...] = ()
    sponsors: tuple[Sponsor, ...] = ()
    news: tuple[Lines, ...] = ()
    notices: tuple[Lines, ...] = ()
    dedications: tuple[Lines, ...] = ()
    scenes: tuple[Lines, ...] = ()
    rumours: tuple[RumourShape, ...] = ()
    emergencies: tuple[EmergencyShape, ...] = ()

    @field_validator("words")
    @classmethod
    def _free_names(cls, words: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        for name in words:
            if role_of(name) in (*FORTUNES, *SETTING_PLACEHOLDERS) or not re.fullmatch(r"\w+", name):
                raise ValueError(
                    f'"{name}" cannot be the name of a list. Use one word that is not a placeholder already.'
                )
        return words
