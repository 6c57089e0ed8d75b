"""A change of shift: to another presenter, to hours of music only, or back from them."""

from typing import Literal

from skywave._language.turns import Turn
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief, Speaker
from skywave._segments.common import basics, exchange, familiar
from skywave._station.dj import Dj
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour, daypart_of

_WHEN = {"night": "at night", "dawn": "in the morning"}
_SOON_HOURS, _LOOK_AHEAD_HOURS = 3, 20


class HandoverBrief(Brief):
    kind: Literal["handover"]


def welcome(hour: Hour) -> HandoverBrief | None:
    """The first words after music only."""
    if hour.setting.presenter(hour.start - HOUR_SECONDS):
        return None
    writer = FactWriter(hour, dj=hour.presenter.name)
    texts = [writer.say("handover.back").text, _business(hour, "handover.ahead")]
    task = "Greet listeners, who have had only music. Give your name."
    return HandoverBrief(**basics(hour, "handover.back", task, texts, subject=""), kind="handover")


def farewell(hour: Hour) -> HandoverBrief | None:
    """The last words of a shift."""
    successor = hour.setting.presenter(hour.start + HOUR_SECONDS)
    if successor is None:
        return _to_music(hour)
    return _to_another(hour, successor) if successor.name != hour.presenter.name else None


def _to_music(hour: Hour) -> HandoverBrief:
    later = (hour.start + HOUR_SECONDS * number for number in range(2, _LOOK_AHEAD_HOURS))
    when = "another day"
    if back := next(filter(hour.setting.presenter, later), None):
        part = daypart_of(hour.setting.station.local_time(back).hour)
        is_soon = back - hour.start <= _SOON_HOURS * HOUR_SECONDS
        when = "before long" if is_soon else _WHEN.get(part, f"in the {part}")
    writer = FactWriter(hour, dj=hour.presenter.name, when=when)
    texts = [writer.say(f"handover.{name}").text for name in ("music", "return", "goodbye")]
    task = "Sign off, as the notes do."
    fields = basics(hour, "handover.music", task, texts, subject="")
    return HandoverBrief(**fields, kind="handover", key_facts=(("music", "records", "songs"),))


def _to_another(hour: Hour, successor: Dj) -> HandoverBrief:
    host = hour.presenter
    names = {"dj": familiar(host.name), "next": familiar(successor.name), "successor": successor.name}
    writer = FactWriter(hour, **names)
    turns = [
        Turn(host.name, writer.say("handover.leave").text),
        Turn(successor.name, writer.say("handover.ask").text),
        Turn(host.name, _business(hour, "handover.pass_on") or writer.say("handover.nothing").text),
        Turn(successor.name, writer.say("handover.take").text),
    ]
    task = f"Your shift is ending. Hand over to {successor.name}, whose tone is {successor.tone}."
    speakers = Speaker(name=host.name, id=host.id), Speaker(name=successor.name, id=successor.id)
    fields = basics(hour, "handover", task, [], subject="", successor=successor.name)
    return HandoverBrief(**exchange(fields, speakers, turns), kind="handover")


def _business(hour: Hour, phrase: str) -> str:
    """A word on the danger if there is one, or else on a story or rumour that listeners are following."""
    world = hour.world
    if emergency := world.world_state.emergency:
        return FactWriter(hour, danger=emergency.name).say("clock.danger").text
    topics = [story.title for story in world.story_state.active]
    topics += [rumour.topic for rumour in world.gossip_tracker.active]
    return FactWriter(hour, topic=hour.dice.choice(topics)).say(phrase).text if topics else ""
