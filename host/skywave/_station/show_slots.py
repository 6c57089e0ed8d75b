"""The [[shows]] tables of station.toml."""

from datetime import time

from pydantic import Field, field_validator

from skywave._station.weekly import WeeklySlot

MOST_ROUNDS_ON_AIR = 20


class ShowSlot(WeeklySlot):
    preset: str = Field(min_length=1)
    rounds: int | None = Field(None, ge=1, le=MOST_ROUNDS_ON_AIR)

    @field_validator("at")
    @classmethod
    def _on_the_hour(cls, at: time) -> time:
        if at.minute:
            raise ValueError(f'a show starts on the hour. Write "{at:%H}:00".')
        return at
