"""A DJ's file."""

from pydantic import Field

from skywave._language.calendar import REAL, Calendar
from skywave._station.persona import Examples, Lines, Reactions, SpeechHabits
from skywave._station.reading import OneLine, Section
from skywave._station.settings.calendar import Year
from skywave._station.settings.music import Selection
from skywave._station.settings.voice import VoiceSettings
from skywave._station.threads import Thread


class KnowledgeLimits(Section):
    forbidden: tuple[str, ...] = ()
    """Subjects that this DJ never hears of and never mentions."""
    sayable: tuple[str, ...] = ()
    """Other names of those subjects that may be said all the same."""
    secrets: bool = False
    """Whether lore marked secret is open to this DJ."""


class DjFile(Section):
    name: OneLine = Field(min_length=1, max_length=60)
    year: Year | None = None
    """With none, the DJ knows lore of any date and names no year."""
    region: OneLine | None = Field(None, min_length=1, max_length=60)
    character: str = Field("", max_length=4000)
    tone: str = Field("warm and plain-spoken", max_length=300)
    catchphrases: tuple[str, ...] = ()
    asides: tuple[str, ...] = ()
    """Remarks in the DJ's own manner, which the house writer drops in now and then."""
    station_name: OneLine | None = Field(None, min_length=1, max_length=60)
    """What this DJ calls the station, where it is not the name in station.toml."""
    life: str = Field("", max_length=4000)
    do: Lines = ()
    dont: Lines = ()
    speech: SpeechHabits = SpeechHabits()
    reactions: Reactions = Reactions()
    examples: Examples = Field(default_factory=dict)
    threads: tuple[Thread, ...] = ()
    """What goes on in the DJ's own life, a step every few days."""
    voice: VoiceSettings = VoiceSettings()
    knowledge: KnowledgeLimits = KnowledgeLimits()
    music: Selection = Selection()
    """With nothing listed, a DJ plays everything."""

    @property
    def has_manner(self) -> bool:
        """It has ways of speaking that the house writer can borrow."""
        return bool(self.examples) or self.speech != SpeechHabits()


class Dj(DjFile):
    id: str
    """The file's name, in lower case."""
    station: str = ""
    """Its name."""
    calendar: Calendar = REAL
    other_names: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """What else the lore calls each forbidden subject. `_lore.knowledge.with_other_names` looks them up."""
    withdrawn: tuple[str, ...] = ()
    """Names from lore that has gone, while the plans that were made with it are mended."""

    @property
    def year_in_words(self) -> str:
        """Such as "2140" or "32 BE". Empty for a DJ with none."""
        return "" if self.year is None else self.calendar.year_in_words(self.year)

    @property
    def bare_year(self) -> int | None:
        """The highest number that is no later than the DJ's year, when it is said with no era."""
        if self.year is None or not (era := self.calendar.era_of(self.year)):
            return self.year
        return 0 if era.backwards else era.count(self.year)

    @property
    def label(self) -> str:
        """Such as "Name (2140, Region)"."""
        details = ", ".join(filter(None, (self.year_in_words, self.region)))
        return f"{self.name} ({details})" if details else self.name
