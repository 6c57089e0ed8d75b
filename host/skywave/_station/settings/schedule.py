"""What airs at a set time each week, such as the [[shows]] and [[shifts]] of station.toml."""

import re
from datetime import datetime, time
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from skywave._language import times
from skywave._station.reading import OneOrMore, Section
from skywave._support.suggest import suggest

WEEKDAYS = tuple(day.lower() for day in times.WEEKDAYS)

_DAYS_BY_SPELLING = {day[:length]: day for day in WEEKDAYS for length in range(3, len(day) + 1)}
_RUNS_OF_DAYS = {"weekday": "mon-fri", "weekend": "sat-sun", "daily": "mon-sun"}
_LANDMARKS = {"midnight": "0", "noon": "12"}
MOST_ROUNDS_ON_AIR = 20


def _time_of_day(at: Any) -> time:
    if isinstance(at, time):
        return at
    written = str(at).strip().lower()
    match = re.fullmatch(r"(\d\d?)(?:[:.](\d\d))?\s*(?:([ap])\.?m\.?)?", _LANDMARKS.get(written, written))
    if not match or int(match[1]) > (12 if match[3] else 23) or int(match[2] or 0) > 59:
        raise ValueError(f'"{at}" is not a time of day. Write it like "21:00".')
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


TimeOfDay = Annotated[time, BeforeValidator(_time_of_day)]


def _days_in(written: str) -> tuple[str, ...]:
    """One day, or a run of them such as "Fri-Mon" or "weekends"."""
    run = _RUNS_OF_DAYS.get(written.lower().removesuffix("s"), written.lower())
    ends = [_DAYS_BY_SPELLING.get(each.strip(" .").removesuffix("s")) for each in re.split("[-–]| to ", run)]
    if len(ends) > 2 or None in ends:
        raise ValueError(f'there is no day "{written}". {suggest(written, WEEKDAYS)}')
    first, last = (WEEKDAYS.index(str(each)) for each in (ends[0], ends[-1]))
    return (WEEKDAYS * 2)[first : first + (last - first) % 7 + 1]


class WeeklyTime(Section):
    at: TimeOfDay
    days: OneOrMore[str] = WEEKDAYS
    djs: OneOrMore[str] = ()
    """With none, it airs on every channel."""

    @field_validator("days")
    @classmethod
    def _weekdays(cls, days: tuple[str, ...]) -> tuple[str, ...]:
        listed = (each.strip() for text in days for each in text.split(","))
        return tuple(dict.fromkeys(day for each in listed for day in _days_in(each))) or WEEKDAYS

    def falls_in(self, hour: datetime) -> bool:
        """When the clocks go back an hour comes twice, and the first counts."""
        return self.at.hour == hour.hour and not hour.fold and WEEKDAYS[hour.weekday()] in self.days


class ScheduledShow(WeeklyTime):
    preset: str = Field(min_length=1)
    rounds: int | None = Field(None, ge=1, le=MOST_ROUNDS_ON_AIR)

    @field_validator("at")
    @classmethod
    def _on_the_hour(cls, at: time) -> time:
        if at.minute:
            raise ValueError(f'a show starts on the hour. Write "{at:%H}:00".')
        return at


class WeeklySpan(WeeklyTime):
    """Its `days` are those on which it starts. One that ends when it starts lasts a whole day."""

    until: time

    @field_validator("until", mode="before")
    @classmethod
    def _or_the_end_of_the_day(cls, until: Any) -> time:
        return time() if str(until).strip() in ("24", "24:00") else _time_of_day(until)

    @field_validator("at", "until")
    @classmethod
    def _on_the_hour(cls, at: time) -> time:
        if at.minute:
            raise ValueError(f'it starts and ends on the hour. Write "{at:%H}:00".')
        return at

    def covers(self, local: datetime) -> bool:
        hours_in = (local.hour - self.at.hour) % 24
        first_day = WEEKDAYS[local.weekday() - (local.hour < self.at.hour)]
        return hours_in < ((self.until.hour - self.at.hour) % 24 or 24) and first_day in self.days


class Shift(WeeklySpan):
    presenter: str | None = Field(None, min_length=1)
    music_only: bool = False

    @model_validator(mode="after")
    def _somebody_or_nobody(self) -> Self:
        if bool(self.presenter) == self.music_only:
            raise ValueError('a shift has either presenter = "ID" or music_only = true. Give one of them.')
        return self
