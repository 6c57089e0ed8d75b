"""A run as it was asked for, kept so that a resume can finish it."""

from skywave._records.base import HOUR_SECONDS, Record


class Run(Record):
    start: int
    end: int
    from_now: bool = False
    """It stocks ahead, so hours that pass before a resume are not paid for."""
    seed: int = 0
    segments_per_hour: int = 4
    model: str | None = None
    """As the owner named it; with none, the station's. Likewise the next two."""
    api_base: str | None = None
    voice: str | None = None
    scripts_only: bool = False
    budget: float | None = None
    """Its last sitting's, for the Studio to offer again. It limits no other sitting."""

    @property
    def hours(self) -> range:
        return range(self.start, self.end, HOUR_SECONDS)
