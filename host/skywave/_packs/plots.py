"""A file of plot shapes, in plots/."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from skywave._packs.entries import Entry, Fortune, Name, Text, Texts, VersionedFile
from skywave._records.brief import Timeline
from skywave._station.reading import AnyCase, Section

MAX_ACTS = 5
TIMELINES: tuple[Timeline, ...] = ("daily", "weekly", "monthly", "yearly")
FORTUNES: dict[str, tuple[Fortune, ...]] = {
    "person": ("celebrated", "embarrassed", "away"),
    "local": ("celebrated", "embarrassed", "away"),
    "place": ("thriving", "troubled", "closed"),
    "faction": ("thriving", "troubled"),
}
ROLES = (*FORTUNES, "threat", "ruin", "creature", "thing")
"""What can be cast. No story changes the last four."""


def role_of(placeholder: str) -> str:
    """A placeholder without its number: "person2" is another "person"."""
    return placeholder.rstrip("0123456789")


class PlotAct(Section):
    text: Text
    recap: Text | None = None
    """The story so far, for the segment after this one."""


class Ending(Section):
    text: Text
    changes: dict[AnyCase[str], AnyCase[Fortune]] = Field(default_factory=dict)
    later: Texts = ()
    """News items that follow in the days afterwards."""

    @field_validator("changes")
    @classmethod
    def _possible(cls, changes: dict[str, Fortune]) -> dict[str, Fortune]:
        for placeholder, fortune in changes.items():
            if role_of(placeholder) not in FORTUNES:
                raise ValueError(f'"{placeholder}" is not in the cast. Choose from: {", ".join(FORTUNES)}.')
            if fortune not in (possible := FORTUNES[role_of(placeholder)]):
                raise ValueError(
                    f'"{placeholder}" cannot be "{fortune}". Choose from: {", ".join(possible)}.'
                )
        return changes


class Arc(Section):
    acts: tuple[PlotAct, ...] = Field(min_length=1)
    endings: tuple[Ending, ...] = Field(min_length=1)


class Plot(Entry, Arc):
    id: Name
    timeline: AnyCase[Timeline]
    title: Text
    escalation: Arc | None = None
    """What may happen in place of an ending, on the next longer timeline."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        length = len(self.acts) + len(self.escalation.acts if self.escalation else ()) + 1
        if length > MAX_ACTS:
            raise ValueError(f'"{self.id}" runs to {length} acts with its ending. Cut it to {MAX_ACTS}.')
        if self.escalation and self.timeline == TIMELINES[-1]:
            raise ValueError(f'"{self.id}" is yearly, and has nowhere to escalate to. Remove its escalation.')
        return self


class PlotFile(VersionedFile):
    plots: tuple[Plot, ...] = ()

    @property
    def is_emptied(self) -> bool:
        """It says `plots = []`, which leaves out the packs' plots."""
        return "plots" in self.model_fields_set and not self.plots
