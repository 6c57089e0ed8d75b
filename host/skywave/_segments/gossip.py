"""The next stage of a rumour."""

from typing import Literal

from skywave._language.sentences import sentences
from skywave._records.brief import Brief, RumourMark
from skywave._segments.common import Sources, basics, key_facts, second_beat
from skywave._world.fact_writer import FactWriter
from skywave._world.gossip import next_whisper
from skywave._world.hour import Hour

_TASKS = {
    "started": "Pass on this new rumour, as a rumour.",
    "spreading": "Tell how this rumour is spreading. It is still unproven.",
    "confirmed": "Tell listeners that this rumour has proved true.",
    "debunked": "Tell listeners that this rumour has proved false.",
}


class GossipBrief(Brief):
    kind: Literal["gossip"]
    rumour: RumourMark
    recap: tuple[str, ...] = ()

    @property
    def told_before(self) -> tuple[str, ...]:
        return self.recap


def plan(hour: Hour, sources: Sources) -> GossipBrief | None:
    if not (told := next_whisper(hour)):
        return None
    stage = told.mark.stage
    recap = "" if stage == "started" else FactWriter(hour, topic=told.topic).say(f"gossip.{stage}").text
    return GossipBrief(
        **basics(
            hour,
            f"gossip.{stage}",
            _TASKS[stage],
            [told.telling.text, second_beat(hour, stage, told.telling, recap)],
            subject=told.topic,
        ),
        kind="gossip",
        key_facts=key_facts(told.telling),
        recap=tuple(sentences(recap)),
        lore=sources.archive.bearing_on(hour, told.telling.names),
        rumour=told.mark,
    )
