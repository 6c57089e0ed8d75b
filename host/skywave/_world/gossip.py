"""Rumours start, spread, and are confirmed or debunked, each step on air."""

from dataclasses import dataclass

from skywave._records.brief import RumourMark
from skywave._support.seeded import salt_of
from skywave._world import memory
from skywave._world.fact_writer import TRIES, FactWriter
from skywave._world.hour import Hour
from skywave._world.state import Rumour, Telling

_MOST_AT_ONCE = 4
_START_GAP_HOURS = (7, 11)
_STAGE_GAP_HOURS = (6, 18)


@dataclass(frozen=True)
class Whisper:
    mark: RumourMark
    topic: str
    telling: Telling


def next_whisper(hour: Hour) -> Whisper | None:
    tracker = hour.world.gossip_tracker
    due = [rumour for rumour in tracker.active if rumour.due <= hour.now]
    rumour = min(due, key=lambda rumour: rumour.due) if due else _start(hour)
    if not rumour:
        return None
    stage, telling = rumour.stages.pop(0)
    rumour.latest = telling
    rumour.due = hour.now + hour.dice.randint(*_STAGE_GAP_HOURS)
    if not rumour.stages:
        tracker.active.remove(rumour)
        tracker.confirmed += stage == "confirmed"
        tracker.debunked += stage == "debunked"
        memory.keep(hour, f"{rumour.topic} ({stage})", hours=36)
    return Whisper(RumourMark(id=rumour.id, stage=stage), rumour.topic, telling)


def _start(hour: Hour) -> Rumour | None:
    tracker, shapes = hour.world.gossip_tracker, hour.setting.material.world.rumours
    if hour.now < tracker.next_start or len(tracker.active) >= min(_MOST_AT_ONCE, len(shapes)):
        return None
    for _ in range(TRIES):
        if not (drawn := hour.draw_entry("rumours")):
            break
        shape, use = drawn
        writer = FactWriter.starring_the_lore(hour)
        # A rumour that comes round again goes the other way two times in three, so nobody can be sure.
        is_true = (use + use // 3 + salt_of(shape.topic) // 3) % 2
        rumour = Rumour(
            id=f"rumour-{tracker.started + 1}",
            stages=[
                ("started", writer.tell(shape.start, use)),
                ("spreading", writer.tell(shape.spread, use)),
                ("confirmed", writer.tell(shape.confirmed, use))
                if is_true
                else ("debunked", writer.tell(shape.debunked, use)),
            ],
            topic=writer.name(shape.topic, use),
            due=hour.now,
        )
        if hour.allows_today(" ".join([rumour.topic, *(telling.text for _, telling in rumour.stages)])):
            tracker.active.append(rumour)
            tracker.started += 1
            tracker.next_start = hour.now + hour.dice.randint(*_START_GAP_HOURS)
            return rumour
    return None
