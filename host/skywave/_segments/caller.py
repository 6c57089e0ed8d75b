"""A short exchange with someone who rings about a running story or rumour."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from skywave._language.names import name_forms
from skywave._language.sentences import sentences
from skywave._language.turns import Turn
from skywave._packs.wordings import names_in
from skywave._packs.world_file import CALL_PLACEHOLDERS, Call
from skywave._records.brief import Brief, Speaker
from skywave._segments.common import Sources, basics, exchange, familiar
from skywave._world import pacing
from skywave._world.callers import Matter, people_in, pitch_of, possible_callers
from skywave._world.cast import Member
from skywave._world.fact_writer import TRIES, FactWriter
from skywave._world.hour import Hour

_CALLING_HOURS = range(8, 23)
_APART_HOURS = 3
_CALLER_REST_HOURS = 40
_MATTERS_KEPT = 16
# At each break that one could take, so that calls do not all come first thing.
_CHANCE = 0.2


class CallerBrief(Brief):
    kind: Literal["caller"]
    recap: tuple[str, ...] = ()

    @property
    def told_before(self) -> tuple[str, ...]:
        return self.recap


def plan(hour: Hour, sources: Sources) -> CallerBrief | None:
    is_timely = hour.local.hour in _CALLING_HOURS and hour.since("call") >= _APART_HOURS
    if not is_timely or not pacing.is_due(hour, "call") or hour.dice.random() > _CHANCE:
        return None
    shapes = [
        (origin, " ".join(call.turns), call)
        for origin, calls in hour.material.by_origin("calls").items()
        for call in calls
        if hour.suits(call) and hour.setting.can_tell(call)
    ]
    for call, caller, matter, values in islice(_matches(hour, pacing.rested(hour, shapes)), TRIES):
        writer = FactWriter.apart_from(hour, matter.latest.names, **values)
        said = [writer.tell(turn, pacing.wording(hour)).text for turn in call.turns]
        pacing.note_heard(hour, " ".join(call.turns))
        if hour.allows_today(" ".join(said)):
            pacing.take_turn(hour, "call", len(shapes))
            return _brief(hour, sources, caller, matter, values["topic"], said)
    return None


def _matches(hour: Hour, calls: list[Call]) -> Iterator[tuple[Call, Member, Matter, dict[str, str]]]:
    """Of those who could make a call, townspeople go first, and then one who has rung before.

    A fan knows how the lore's own people talk, and a call's words are anybody's.
    """
    last = hour.world.session_memory.last
    waiting = [
        (caller, matter, _values(hour, caller, matter))
        for caller, matter in possible_callers(hour)
        if hour.since(f"call from {caller.name}") >= _CALLER_REST_HOURS
        and matter.id not in hour.world.session_memory.called_about
    ]
    hour.dice.shuffle(waiting)
    waiting.sort(key=lambda each: (bool(each[0].page), f"call from {each[0].name}" not in last))
    for call in calls:
        needed = {name for turn in call.turns for name in names_in(turn) if name in CALL_PLACEHOLDERS}
        for caller, matter, values in waiting:
            if call.about == matter.about and needed <= values.keys():
                yield call, caller, matter, values
                break


def _values(hour: Hour, caller: Member, matter: Matter) -> dict[str, str]:
    cast, names = hour.setting.cast, matter.latest.names
    places = (each.name for each in (*cast.roles["place"], *cast.understudies["place"]) if each.name in names)
    values = {
        "dj": familiar(hour.presenter.name),
        "caller": caller.short,
        "topic": matter.topic.replace(f"{caller.name}'s ", "the "),
        "keyword": matter.latest.key if matter.latest.key.islower() else "",
        "other": next((each.name for each in people_in(hour, matter) if each != caller), ""),
        "where": next(places, ""),
    }
    return {name: value for name, value in values.items() if value}


def _brief(
    hour: Hour, sources: Sources, caller: Member, matter: Matter, topic: str, said: list[str]
) -> CallerBrief:
    has_rung = f"call from {caller.name}" in hour.world.session_memory.last
    hour.ration(f"call from {caller.name}", 0)
    hour.ration("call", 0)
    memory = hour.world.session_memory
    memory.called_about = [matter.id, *memory.called_about][:_MATTERS_KEPT]
    host = hour.presenter
    doubt = (
        " The rumour stays unproven." if matter.about == "rumour" else " Nothing new happens in the story."
    )
    fields = basics(
        hour,
        "caller.trouble" if matter.about == "trouble" else "caller.again" if has_rung else "caller",
        f"Take this call, and introduce it. Who: {caller.name}. Topic: {topic}.{doubt}",
        [],
        subject=topic,
        caller=caller.name,
    )
    return CallerBrief(
        **exchange(
            fields,
            (Speaker(name=host.name, id=host.id), Speaker(name=caller.name, pitch=pitch_of(hour, caller))),
            (Turn(host.name if place % 2 else caller.name, text) for place, text in enumerate(said)),
        ),
        kind="caller",
        key_facts=(name_forms(caller.name),),
        recap=tuple(sentences(matter.latest.text)),
        lore=sources.archive.bearing_on(hour, [caller.name]),
    )
