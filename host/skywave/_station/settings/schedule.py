"""What airs at a set time each week, such as the [[shows]] of station.toml."""

import re
from datetime import datetime, time
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from skywave._language import times
from skywave._station.reading import Section
from skywave._support.suggest import suggest

WEEKDAYS = tuple(day.lower() for day in times.WEEKDAYS)

OneOrMore = Annotated[tuple[str, ...], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
MOST_ROUNDS_ON_AIR = 20


class WeeklyTime(Section):
    at: time
    days: OneOrMore = WEEKDAYS
    djs: OneOrMore = ()
    """With none, it airs on every channel."""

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
