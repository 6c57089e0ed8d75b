"""The place of a talk show, whose words come from `_shows`."""

from typing import Literal

from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics
from skywave._world.hour import Hour


class ShowBrief(Brief):
    kind: Literal["show"]
    show: str
    """The preset."""


def plan(hour: Hour, sources: Sources) -> ShowBrief | None:
    if not (preset := sources.show_at(hour.start)):
        return None
    stories = hour.world.story_state.active
    return ShowBrief(
        **basics(
            hour,
            "show",
            "Open the talk show.",
            [story.recap for story in stories[-2:]],
            subject="the talk show",
        ),
        kind="show",
        show=preset,
    )
