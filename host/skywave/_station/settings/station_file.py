"""station.toml."""

from functools import cache
from typing import Literal
from zoneinfo import available_timezones

from pydantic import Field, field_validator

from skywave._records.kinds import Kind
from skywave._records.script import HOUSE
from skywave._speech.registry import DEFAULT_ENGINE
from skywave._station.reading import AnyCase, OneOrMore, Section
from skywave._station.settings.calendar import CalendarSettings
from skywave._station.settings.genres import Genre
from skywave._station.settings.lore_rules import LoreRules
from skywave._station.settings.running_order import RunningOrder
from skywave._station.settings.schedule import ScheduledShow, Shift
from skywave._station.settings.sound import SoundSettings
from skywave._station.settings.voice import ANNOUNCER, EngineName, VoiceSettings
from skywave._support.suggest import suggest

STATION_FORMAT = 1

Latitude = Literal["close", "free"]
Talk = Literal["quiet", "regular", "chatty"]


class Fallback(Section):
    model: str = Field(min_length=1)
    api_base: str | None = None


class Price(Section):
    """US dollars per million tokens."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class WriterSettings(Section):
    model: str = Field(HOUSE, min_length=1)
    api_base: str | None = None
    latitude: AnyCase[Latitude] = "close"
    """How much of a script is the model's own."""
    fallbacks: tuple[Fallback, ...] = ()
    prices: dict[str, Price] = Field(default_factory=dict)
    """For models that litellm has no price for."""
    house_kinds: OneOrMore[AnyCase[Kind]] = ()
    """Kinds of segment that are not worth a model call."""
    jobs: int = Field(4, ge=1, le=256)
    temperature: float = Field(0.6, ge=0, le=2)
    timeout_seconds: float = Field(180, gt=0, le=3600)
    retries: int = Field(4, ge=0, le=20)

    @field_validator("fallbacks", mode="before")
    @classmethod
    def _names_will_do(cls, entries: object) -> object:
        if not isinstance(entries, list):
            return entries
        return [{"model": entry} if isinstance(entry, str) else entry for entry in entries]


_COMPANY = {"monologue": 3, "caller": 3}


class Settings(Section):
    format: int = STATION_FORMAT
    name: str = Field(min_length=1, max_length=60)
    """Kept as it is typed, since checkpoints and cards know the station by it."""
    timezone: str = "UTC"
    world: str = Field("", max_length=1500)
    """The world in a few sentences, true in every DJ's year."""
    genre: AnyCase[Genre] = "village"
    tone: str = Field("", max_length=500)
    stakes: str = Field("", max_length=500)
    """These two are told to a model that invents for this world. The genre has its own."""
    djs: tuple[str, ...] = ()
    """The order of the channels. DJs not listed follow by name."""
    talk: AnyCase[Talk] = "quiet"
    """How often the DJ links songs between the segments."""
    lore_rest_days: int = Field(10, ge=1, le=1000)
    voice: AnyCase[EngineName] = DEFAULT_ENGINE
    announcer: VoiceSettings = ANNOUNCER
    calendar: CalendarSettings = CalendarSettings()
    writer: WriterSettings = WriterSettings()
    running_order: RunningOrder = RunningOrder()
    lore: LoreRules = LoreRules()
    sound: SoundSettings = SoundSettings()
    shows: tuple[ScheduledShow, ...] = ()
    shifts: tuple[Shift, ...] = ()

    @property
    def keeps_old_wordings(self) -> bool:
        """A station of release 0.1.0 goes on with the same log, until it takes a genre or a latitude."""
        return self.genre == "village" and "latitude" not in self.writer.model_fields_set

    @property
    def order(self) -> RunningOrder:
        """A talkative station has monologues and callers, unless its running order says otherwise."""
        order = self.running_order
        unset = () if self.talk == "quiet" else _COMPANY.keys() - order.model_fields_set
        return order.model_copy(update={kind: _COMPANY[kind] for kind in unset})

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if zone := _zones().get(name.lower().replace(" ", "_")):
            return zone
        advice = suggest(name, _zones().values(), 'Use a name such as "Europe/London" or "America/New_York".')
        raise ValueError(f'there is no time zone "{name}". {advice}')


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones())}
