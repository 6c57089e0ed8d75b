"""A file of world material, in world/."""

import calendar
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from skywave._language.grammar import parsed
from skywave._language.times import MONTHS
from skywave._packs.entries import Entry, Name, SomeTexts, Text, Texts, VersionedFile
from skywave._packs.plots import FORTUNES, role_of
from skywave._packs.wordings import flattened
from skywave._records.voice import Pitch
from skywave._station.dj import Dj
from skywave._station.reading import AnyCase, OneOrMore, Section
from skywave._station.settings.calendar import calendar_of
from skywave._station.station import as_dj_id
from skywave._station.threads import Thread
from skywave._support.suggest import suggest

Climate = Literal["temperate", "arid", "coastal", "mountain", "tropical", "polar"]
Condition = Literal["clear", "fair", "cloud", "fog", "wind", "showers", "rain", "storm", "snow", "heat"]
Degrees = Literal["fahrenheit", "celsius", "none"]
NAME_TABLES = ("places", "factions", "threats", "ruins", "creatures", "things")
TABLES = (
    *NAME_TABLES,
    *(
        "regions",
        "townspeople",
        "holidays",
        "sponsors",
        "news",
        "notices",
        "dedications",
        "scenes",
        "rumours",
    ),
    *("emergencies", "skies", "reports", "glossary", "asides", "examples"),
    *("monologues", "threads", "calls"),
)
SETTING_PLACEHOLDERS = ("region", "station", "season")
CALL_PLACEHOLDERS = ("dj", "caller", "topic", "keyword", "other", "where")
CallSubject = Literal["story", "rumour", "trouble"]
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
    voice: AnyCase[Pitch | None] = None
    """For when they ring the station."""


class Holiday(Entry):
    name: Name
    month: int = Field(ge=1, le=12)
    day: int = Field(ge=1, le=31)
    lines: Texts = ()

    @model_validator(mode="before")
    @classmethod
    def _by_name(cls, table: Any, info: ValidationInfo) -> Any:
        """A month's name is the calendar's, and its number the real one's. The real date is what is kept."""
        keys = {key.strip().lower(): key for key in table} if isinstance(table, dict) else {}
        if not {"month", "day"} <= keys.keys():
            return table
        month, day, own = table[keys["month"]], str(table[keys["day"]]).strip(), calendar_of(info)
        if not isinstance(month, str) or month.strip().isdecimal() or not day.isdecimal():
            return table
        if not (days := own.real_days(month)):
            raise ValueError(f'there is no month "{month}". {suggest(month, own.months or MONTHS)}')
        if not 1 <= int(day) <= len(days):
            raise ValueError(f"there is no day {day} of {month}, which has {len(days)}.")
        return {**table, keys["month"]: days[int(day) - 1].month, keys["day"]: days[int(day) - 1].day}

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
    sky: AnyCase[Name | None] = None
    """The name of a sky, or a condition. With none, it can come in any weather."""
    warning: Text
    advice: SomeTexts
    clear: Text
    later: Texts = ()


class Sky(Entry):
    name: AnyCase[Annotated[Name, Field(pattern=r"^[^\[\]{}|]+$")]]
    like: AnyCase[Condition] = "cloud"
    """The condition whose place it takes."""
    share: float = Field(1, gt=0, le=1000)
    wet: bool | None = None
    wordings: Texts = ()
    by_day: Texts = ()
    keywords: OneOrMore[AnyCase[Name]] = ()
    """A model's bulletin must keep one of these."""
    remarks: Texts = ()


class Report(Entry):
    """A regular column of the news, made up from the phrases NAME.report, or NAME.spring and so on."""

    name: AnyCase[Name]
    hours: tuple[Annotated[int, Field(ge=0, le=23)], ...] = tuple(range(24))
    rest_hours: int = Field(40, ge=1)


class Term(Entry):
    word: Name
    meaning: str = Field(min_length=1, max_length=300)


class Personal(Entry):
    """Something that may be one DJ's alone."""

    dj: Name | None = None

    def known_to(self, dj: Dj) -> bool:
        return super().known_to(dj) and (not self.dj or as_dj_id(self.dj) == dj.id)


class OwnLines(Personal, Lines):
    """In the first person."""


class PackThread(Personal, Thread):
    pass


class Call(Entry):
    about: AnyCase[CallSubject] = "story"
    """Trouble is a story in which somebody is hurt, missing or in danger."""
    turns: tuple[Text, ...] = Field(min_length=2, max_length=12)
    """The caller's and the presenter's by turns, the caller's first."""


class Example(Section):
    """Shown to a model: the notes for a segment, and a good script for them."""

    notes: str = Field(min_length=1, max_length=1000)
    script: str = Field(min_length=1, max_length=1500)


def _known_table(name: str) -> str:
    if name not in TABLES:
        raise ValueError(f'there is no table "{name}". {suggest(name, TABLES)}')
    return name


_Wording = Annotated[str, Field(max_length=1000), AfterValidator(parsed)]
_Wordings = Annotated[dict[str, OneOrMore[_Wording]], BeforeValidator(flattened)]
_TableName = Annotated[AnyCase[str], AfterValidator(_known_table)]


class WorldFile(VersionedFile):
    degrees: AnyCase[Degrees | None] = None
    stock: bool | None = None
    """False leaves out the packs."""
    replaces: OneOrMore[_TableName] | None = None
    """The tables of which the packs' entries are left out."""
    adds: bool = False
    """Its phrases and frames go beside the pack's of the same names."""
    tone: str | None = Field(None, max_length=500)
    stakes: str | None = Field(None, max_length=500)
    phrases: _Wordings = Field(default_factory=dict)
    frames: _Wordings = Field(default_factory=dict)
    words: dict[AnyCase[str], SomeTexts] = Field(default_factory=dict)
    regions: tuple[Region, ...] = ()
    places: tuple[Name, ...] = ()
    factions: tuple[Name, ...] = ()
    threats: tuple[Name, ...] = ()
    ruins: tuple[Name, ...] = ()
    creatures: tuple[Name, ...] = ()
    things: tuple[Name, ...] = ()
    townspeople: tuple[Townsperson, ...] = ()
    holidays: tuple[Holiday, ...] = ()
    sponsors: tuple[Sponsor, ...] = ()
    news: tuple[Lines, ...] = ()
    notices: tuple[Lines, ...] = ()
    dedications: tuple[Lines, ...] = ()
    scenes: tuple[Lines, ...] = ()
    rumours: tuple[RumourShape, ...] = ()
    emergencies: tuple[EmergencyShape, ...] = ()
    skies: tuple[Sky, ...] = ()
    reports: tuple[Report, ...] = ()
    glossary: tuple[Term, ...] = ()
    asides: tuple[OwnLines, ...] = ()
    monologues: tuple[OwnLines, ...] = ()
    threads: tuple[PackThread, ...] = ()
    calls: tuple[Call, ...] = ()
    examples: tuple[Example, ...] = ()

    @property
    def emptied(self) -> set[str]:
        """The tables that it gives as `[]`, which stay empty."""
        return {table for table in self.model_fields_set if table in TABLES and not getattr(self, table)}

    @field_validator("words")
    @classmethod
    def _free_names(cls, words: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        for name in words:
            if role_of(name) in (*FORTUNES, *SETTING_PLACEHOLDERS) or not re.fullmatch(r"\w+", name):
                raise ValueError(
                    f'"{name}" cannot be the name of a list. Use one word that is not a placeholder already.'
                )
        return words
