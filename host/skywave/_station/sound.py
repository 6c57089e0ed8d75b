"""The [sound] table of station.toml."""

import re
from datetime import date, time
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from skywave._station.reading import Section
from skywave._support.suggest import suggest

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_Names = Annotated[tuple[str, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


class DramaSlot(Section):
    """Recordings that air one at a time, in the order of their names."""

    folder: str = Field(min_length=1)
    at: time
    days: _Names = WEEKDAYS
    djs: _Names = ()
    """With none, it airs on every channel."""
    first: date = date(2001, 1, 1)
    """The first episode airs in the first slot from this date on."""

    @field_validator("at", mode="before")
    @classmethod
    def _time_of_day(cls, at: Any) -> time:
        if isinstance(at, time):
            return at
        match = re.fullmatch(r"(\d\d?)(?:[:.](\d\d))?\s*(?:([ap])\.?m\.?)?", str(at).strip().lower())
        if not match or int(match[1]) > (12 if match[3] else 23) or int(match[2] or 0) > 59:
            raise ValueError(f'"{at}" is not a time of day. Write it like "21:00".')
        hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
        return time(hour, int(match[2] or 0))

    @field_validator("days")
    @classmethod
    def _weekdays(cls, days: tuple[str, ...]) -> tuple[str, ...]:
        by_spelling = {day[:length]: day for day in WEEKDAYS for length in range(3, len(day) + 1)}
        for day in days:
            if day.lower() not in by_spelling:
                raise ValueError(f'there is no day "{day}". {suggest(day, WEEKDAYS)}')
        return tuple(by_spelling[day.lower()] for day in days) or WEEKDAYS


class SpeechSettings(Section):
    """The online engines."""

    model: str = Field("openai/tts-1", min_length=1)
    """The litellm speech model of the hosted engine."""
    api_base: str | None = None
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
    dramas: tuple[DramaSlot, ...] = ()

    @field_validator("pronunciations")
    @classmethod
    def _no_blanks(cls, pronunciations: dict[str, str]) -> dict[str, str]:
        if not all(written and said for written, said in pronunciations.items()):
            raise ValueError('an entry is blank. Write each like: Cholmondeley = "Chumley"')
        return pronunciations
