"""Choosing songs: a DJ's [music], and the [[sound.music]] rules of station.toml."""

import re
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from skywave._language.calendar import REAL, Calendar
from skywave._language.times import MONTHS
from skywave._station.reading import AnyCase, OneOrMore, Section
from skywave._station.settings.calendar import calendar_of
from skywave._station.settings.schedule import TimeOfDay, WeeklySpan
from skywave._support.suggest import suggest

_LEAP_YEAR = 2000
_EXAMPLES = 'Write it like "December", "December 24" or "December 1 to January 6".'


class Selection(Section):
    """The songs that match any of the lists."""

    folders: OneOrMore[str] = ()
    genres: OneOrMore[str] = ()
    playlists: OneOrMore[str] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.folders, *self.genres, *self.playlists)


class MusicRule(Selection, WeeklySpan):
    play: AnyCase[Literal["only then", "not then", "nothing else"]]
    at: TimeOfDay = time()
    until: time = time()
    dates: Annotated[frozenset[tuple[int, int]], Field(min_length=1)] | None = None
    """Real months and days."""

    @field_validator("dates", mode="before")
    @classmethod
    def _as_days(cls, spans: Any, info: ValidationInfo) -> set[tuple[int, int]]:
        texts = map(str, spans if isinstance(spans, list) else [spans])
        return {(day.month, day.day) for text in texts for day in _span(text, calendar_of(info))}

    @model_validator(mode="after")
    def _says_which_and_when(self) -> Self:
        if not self.names:
            raise ValueError('it names no songs. Add folders, genres or playlists, as in genres = ["carol"].')
        if self.model_fields_set.isdisjoint(("at", "until", "days", "dates")):
            raise ValueError('it names no time. Add at and until, days or dates, as in dates = "December".')
        return self

    def covers(self, local: datetime) -> bool:
        return super().covers(local) and (self.dates is None or (local.month, local.day) in self.dates)


def _span(text: str, calendar: Calendar) -> list[date]:
    ends = re.split(r"(?i)\s+(?:to|until|through|-)\s+|\s*[–—]\s*|(?<=[a-z])-(?=[a-z])", text.strip())
    if len(ends) > 2:
        raise ValueError(f'"{text}" has more than two dates. {_EXAMPLES}')
    first, last = _days(ends[0], calendar)[0], _days(ends[-1], calendar)[-1]
    year = [date(_LEAP_YEAR, 1, 1) + timedelta(n) for n in range(366)]
    return [day for day in year if (first <= day <= last if first <= last else not last < day < first)]


def _days(text: str, calendar: Calendar) -> list[date]:
    """A month's days, or one of them. The station's own months come before the real ones."""
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    name = re.sub(r"(?i)\d+(?:st|nd|rd|th)?|^the\b|(?<=[\dhtd]) of\b|[.,]", "", text).strip()
    if len(numbers) > 1 or not any(map(str.isalpha, name)):
        raise ValueError(f'"{text}" is not a date of every year. {_EXAMPLES}')
    real = next((month for month in MONTHS if len(name) > 2 and month.lower().startswith(name.lower())), name)
    if not (days := calendar.real_days(name) or REAL.real_days(real)):
        raise ValueError(f'there is no month "{name}". {suggest(name, calendar.months or MONTHS)}')
    if numbers and not 1 <= numbers[0] <= len(days):
        raise ValueError(f"there is no day {numbers[0]} of {name}, which has {len(days)}.")
    return [day.replace(year=_LEAP_YEAR) for day in (days[numbers[0] - 1 :][:1] if numbers else days)]
