"""The next act of a story."""

from skywave._language.sentences import sentences
from skywave._records.brief import Brief
from skywave._segments.common import Sources, basics, key_facts
from skywave._world.hour import Hour
from skywave._world.stories import next_instalment


def plan(hour: Hour, sources: Sources) -> Brief | None:
    if not (told := next_instalment(hour)):
        return None
    if told.mark.act == 1:
        form, task = "opening", "Tell the start of this local story. Nobody knows yet how it ends."
    elif told.mark.final:
        form, task = "ending", "Tell how this local story ended."
    else:
        form, task = "escalation" if told.escalates else "middle", "Tell the latest in this local story."
    return Brief(
        **basics(hour, f"story.{form}", task, [told.telling.text], subject=told.title),
        kind="story",
        key_facts=key_facts(told.telling),
        recap=tuple(sentences(told.recap)),
        lore=sources.archive.bearing_on(hour, told.telling.names, most=2),
        story=told.mark,
    )
