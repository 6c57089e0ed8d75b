"""The presenter thinks aloud, mostly late at night, or tells the latest in their own life."""

from typing import Literal

from skywave._records.brief import Brief, ThreadMark
from skywave._segments.common import Sources, basics, key_facts
from skywave._world import pacing
from skywave._world.fact_writer import TRIES, FactWriter
from skywave._world.hour import Hour
from skywave._world.life import next_step

_APART_HOURS = 3
# At each break that one could take. They keep it from always falling in the same hour.
_CHANCE_AT_NIGHT, _CHANCE_BY_DAY = 0.2, 0.004
_MUSING = "Think aloud to your listeners, unhurried, in the first person. The notes are your own thought."


class MonologueBrief(Brief):
    kind: Literal["monologue"]
    thread: ThreadMark | None = None


def plan(hour: Hour, sources: Sources) -> MonologueBrief | None:
    if hour.since("monologue") < _APART_HOURS:
        return None
    if brief := _life(hour, sources) or _musing(hour, sources):
        hour.ration("monologue", 0)
    return brief


def _life(hour: Hour, sources: Sources) -> MonologueBrief | None:
    if not (step := next_step(hour)):
        return None
    how = "how it ended" if step.mark.final else "the latest" if step.mark.step > 1 else "how it has begun"
    return MonologueBrief(
        **basics(
            hour,
            "monologue.thread" if step.mark.step > 1 else "monologue.new_thread",
            f"This is from your own life, so speak in the first person. Tell {how}.",
            [step.telling.text],
            subject=step.mark.title,
        ),
        kind="monologue",
        key_facts=key_facts(step.telling),
        lore=sources.archive.bearing_on(hour, step.telling.names),
        thread=step.mark,
    )


def _musing(hour: Hour, sources: Sources) -> MonologueBrief | None:
    # Where the nights are music only, the evening must do.
    is_late = hour.daypart == "night" or (
        hour.daypart == "evening" and pacing.is_due(hour, "monologue", pacing.SLACK_HOURS)
    )
    chance = _CHANCE_AT_NIGHT if is_late else _CHANCE_BY_DAY
    if not pacing.is_due(hour, "monologue") or hour.dice.random() > chance:
        return None
    pieces = [
        (origin, line, line)
        for origin, groups in hour.material.by_origin("monologues").items()
        for group in filter(hour.suits, groups)
        for line in filter(hour.setting.can_tell, group.lines)
    ]
    for line in pacing.rested(hour, pieces)[:TRIES]:
        telling = FactWriter(hour).tell(line, pacing.wording(hour))
        pacing.note_heard(hour, line)
        if hour.allows_today(telling.text):
            pacing.take_turn(hour, "monologue", len(pieces))
            return MonologueBrief(
                **basics(hour, "monologue", _MUSING, [telling.text], subject=""),
                kind="monologue",
                key_facts=((telling.key,),) if telling.key else (),
                lore=sources.archive.bearing_on(hour, telling.names),
            )
    return None
