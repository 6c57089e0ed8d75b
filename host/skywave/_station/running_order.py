"""The [running_order] table of station.toml."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from skywave._records.brief import Kind
from skywave._station.reading import Section

FILLERS: tuple[Kind, ...] = ("story", "gossip", "news", "lore", "music", "advert")

Hours = Annotated[
    tuple[Annotated[int, Field(ge=0, le=23)], ...], AfterValidator(lambda hours: tuple(sorted(set(hours))))
]
Share = Annotated[float | None, Field(ge=0, le=100)]


class Shares(Section):
    """How the free breaks are shared out. Only the proportions matter, and 0 means never."""

    story: Share = None
    gossip: Share = None
    news: Share = None
    lore: Share = None
    music: Share = None
    advert: Share = None


class Daypart(Shares):
    feel: Annotated[str | None, Field(max_length=120)] = None


_USUAL = {
    "night": Daypart(story=1, gossip=1, news=1.5, lore=4, music=7, advert=2, feel="hushed and unhurried"),
    "dawn": Daypart(story=4, gossip=2, news=3, lore=1.5, music=4, advert=3, feel="gentle, just waking up"),
    "morning": Daypart(story=6, gossip=4, news=3, lore=1.5, music=3, advert=4, feel="bright and busy"),
    "afternoon": Daypart(story=6, gossip=4, news=2, lore=2, music=4, advert=4, feel="easy and chatty"),
    "evening": Daypart(story=6, gossip=4, news=2, lore=3, music=4, advert=3, feel="warm, winding down"),
}


class RunningOrder(Shares):
    time_check_hours: Hours = tuple(range(24))
    weather_hours: Hours = (6, 9, 13, 17, 22)
    news_hours: Hours = (7, 12, 18)
    emergencies: bool = True
    catchphrase_gap_hours: int = Field(6, ge=1, le=1000)
    night: Daypart = Daypart()
    dawn: Daypart = Daypart()
    morning: Daypart = Daypart()
    afternoon: Daypart = Daypart()
    evening: Daypart = Daypart()

    @model_validator(mode="after")
    def _something_to_say(self) -> Self:
        for daypart in _USUAL:
            if not any(self.share(daypart, kind) for kind in FILLERS):
                raise ValueError(f"every share is 0 for the {daypart}. Raise one of: {', '.join(FILLERS)}.")
        return self

    def share(self, daypart: str, kind: Kind) -> float:
        shares = (getattr(table, kind) for table in (getattr(self, daypart), self, _USUAL[daypart]))
        return float(next(share for share in shares if share is not None))

    def feel(self, daypart: str) -> str:
        return str(getattr(self, daypart).feel or _USUAL[daypart].feel)
