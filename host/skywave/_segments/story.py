"""The next act of a story."""

from typing import Literal

from skywave._language.sentences import sentences
from skywave._records.brief import Brief, StoryMark
from skywave._segments.common import Sources, basics, key_facts
from skywave._world.hour import Hour
from skywave._world.stories import next_instalment


class StoryBrief(Brief):
    kind: Literal["story"]
    story: StoryMark
    recap: tuple[str, ...] = ()

    @property
    def told_before(self) -> tuple[str, ...]:
        return self.recap


def plan(hour: Hour, sources: Sources) -> StoryBrief | None:
    if not (told := next_instalment(hour)):
        return None
    if told.mark.act == 1:
        form, task = "opening", "Tell the start of this local story. Nobody knows yet how it ends."
    elif told.mark.final:
        form, task = "ending", "Tell how this local story ended."
    else:
        form, task = "escalation" if told.escalates else "middle", "Tell the latest in this local story."
    return StoryBrief(
        **basics(hour, f"story.{form}", task, [told.telling.text], subject=told.title),
        kind="story",
        key_facts=key_facts(told.telling),
        recap=tuple(sentences(told.recap)),
        lore=sources.archive.bearing_on(hour, told.telling.names, most=2),
        story=told.mark,
    )
