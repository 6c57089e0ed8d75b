"""The [running_order] table of station.toml. Its shares and bulletins follow from the table of kinds."""

from typing import TYPE_CHECKING, Annotated, Self

from pydantic import AfterValidator, Field, create_model, model_validator

from skywave._records.kinds import BULLETINS, FILLERS, Kind
from skywave._station.reading import Section

Hours = Annotated[
    tuple[Annotated[int, Field(ge=0, le=23)], ...], AfterValidator(lambda hours: tuple(sorted(set(hours))))
]
# Only the proportions matter, and 0 means never.
Share = Annotated[float | None, Field(ge=0, le=100)]

_USUAL_FEEL = {
    "night": "hushed and unhurried",
    "dawn": "gentle, just waking up",
    "morning": "bright and busy",
    "afternoon": "easy and chatty",
    "evening": "warm, winding down",
}

if TYPE_CHECKING:

    class Shares(Section): ...

    class SharesAndHours(Shares): ...
else:
    Shares = create_model("Shares", __base__=Section, **dict.fromkeys(FILLERS, (Share, None)))
    SharesAndHours = create_model(
        "SharesAndHours",
        __base__=Shares,
        **{f"{kind}_hours": (Hours, hours) for kind, hours in BULLETINS.items()},
    )


class Daypart(Shares):
    feel: Annotated[str | None, Field(max_length=120)] = None


class RunningOrder(SharesAndHours):
    time_check_hours: Hours = tuple(range(24))
    emergencies: bool = True
    catchphrase_gap_hours: int = Field(6, ge=1, le=1000)
    night: Daypart = Daypart()
    dawn: Daypart = Daypart()
    morning: Daypart = Daypart()
    afternoon: Daypart = Daypart()
    evening: Daypart = Daypart()

    @model_validator(mode="after")
    def _something_to_say(self) -> Self:
        for daypart in _USUAL_FEEL:
            if not any(self.share(daypart, kind) for kind in FILLERS):
                raise ValueError(f"every share is 0 for the {daypart}. Raise one of: {', '.join(FILLERS)}.")
        return self

    def share(self, daypart: str, kind: Kind) -> float:
        shares = getattr(getattr(self, daypart), kind), getattr(self, kind), getattr(FILLERS[kind], daypart)
        return float(next(share for share in shares if share is not None))

    def ever_has(self, kind: Kind) -> bool:
        return any(self.share(daypart, kind) for daypart in _USUAL_FEEL)

    def is_due(self, kind: Kind, local_hour: int) -> bool:
        return local_hour in getattr(self, f"{kind}_hours")

    def feel(self, daypart: str) -> str:
        return str(getattr(self, daypart).feel or _USUAL_FEEL[daypart])
