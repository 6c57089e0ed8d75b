"""The [sound] table of station.toml."""

from datetime import date
from typing import Literal

from pydantic import Field, field_validator

from skywave._station.reading import AnyCase, Section
from skywave._station.settings.music import MusicRule
from skywave._station.settings.schedule import WeeklyTime


class ScheduledDrama(WeeklyTime):
    """Recordings that air one at a time, in the order of their names."""

    folder: str = Field(min_length=1)
    first: date = date(2001, 1, 1)
    """The first episode airs in the first slot from this date on."""


class SpeechSettings(Section):
    kokoro_model: AnyCase[Literal["full", "small"]] = "full"
    model: str = Field("openai/tts-1", min_length=1)
    """The litellm speech model of the hosted engine."""
    api_base: str | None = None
    price: float | None = Field(None, ge=0)
    """US dollars per million characters, where litellm has no price for the model or the wrong one."""
    jobs: int = Field(4, ge=1, le=64)
    retries: int = Field(4, ge=0, le=20)
    timeout_seconds: float = Field(90, gt=0, le=3600)


class SoundSettings(Section):
    talk_over_seconds: float = Field(6, ge=0, le=30)
    """How much of an introduced song's opening plays under the DJ."""
    jingles_per_hour: int = Field(1, ge=0, le=12)
    keep_tunes: bool = False
    """Whether the built-in tunes go on playing beside the owner's collection."""
    pronunciations: dict[str, str] = Field(default_factory=dict)
    speech: SpeechSettings = SpeechSettings()
    dramas: tuple[ScheduledDrama, ...] = ()
    music: tuple[MusicRule, ...] = ()

    @field_validator("pronunciations")
    @classmethod
    def _no_blanks(cls, pronunciations: dict[str, str]) -> dict[str, str]:
        if not all(written and said for written, said in pronunciations.items()):
            raise ValueError('an entry is blank. Write each like: Cholmondeley = "Chumley"')
        return pronunciations
