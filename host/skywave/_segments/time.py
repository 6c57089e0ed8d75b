"""The time check, with the date and a word on what the hour holds."""

from collections.abc import Sequence
from typing import Literal

from skywave._language.numbers import in_words
from skywave._language.sentences import sentences
from skywave._language.times import time_in_words
from skywave._records.brief import Brief
from skywave._records.kinds import KINDS
from skywave._segments.common import Sources, basics
from skywave._world.fact_writer import FactWriter, tell_line
from skywave._world.hour import Hour

_DATE_HOURS = (0, 6, 8, 12, 18)
_YEAR_HOURS = (0, 8)
# The news has the day's customs, so once is enough.
_HOLIDAY_HOURS, _OLD_HOLIDAY_HOURS = (8,), (0, 6, 8, 12, 15, 18)
_SCENE_CHANCE = 0.2
_TRAILED_AS = {"story.opening": "new_story", "gossip.started": "new_gossip", "lore.question": "question"}
_BILLING = sorted(
    (name for name, kind in KINDS.items() if kind.trailer_chance),
    key=lambda name: -KINDS[name].trailer_chance,
)


class TimeBrief(Brief):
    kind: Literal["time"]
    clock: tuple[int, int]
    """The local hour (0-23) and minute that it states."""


def plan(hour: Hour, sources: Sources) -> TimeBrief:
    local, setting = hour.local, hour.setting
    station, year = setting.station.name_on_air(setting.dj), setting.dj.year_in_words
    spoken, short = time_in_words(local.hour, local.minute)
    today = setting.dj.calendar.date_in_words(local) + (
        f", {year}" if year and local.hour in _YEAR_HOURS else ""
    )
    writer = FactWriter(hour, date=today, temperature=setting.degrees(hour.celsius))
    texts = []
    offset_change = setting.station.local_time(hour.start - 1).utcoffset(), local.utcoffset()
    if offset_change[0] is not None and offset_change[1] is not None and offset_change[0] != offset_change[1]:
        texts.append(
            writer.say("clock.forward" if offset_change[1] > offset_change[0] else "clock.back").text
        )
    if local.hour in _DATE_HOURS:
        texts.append(writer.say("clock.new_day" if local.hour == 0 else "clock.date").text)
    holiday_hours = _OLD_HOLIDAY_HOURS if setting.station.settings.keeps_old_wordings else _HOLIDAY_HOURS
    emergency = hour.world.world_state.emergency
    if emergency:
        texts.append(FactWriter(hour, danger=emergency.name).say("clock.danger").text)
    elif local.hour in holiday_hours and (holiday := hour.holiday_on(local)):
        texts.append(FactWriter(hour, holiday=holiday.name).say("clock.holiday").text)
    elif hour.dice.random() < _SCENE_CHANCE and (scene := tell_line(hour, "scenes")):
        texts.append(scene.text)
    elif not setting.order.is_due("weather", local.hour) and (not texts or hour.dice.random() < 0.4):
        texts.append(writer.say("clock.temperature").text)

    word = {0: "midnight", 12: "noon"}.get(local.hour) if not local.minute else None
    on_the_dial = local.hour % 12 or 12
    brief = TimeBrief(
        **basics(
            hour,
            "time.danger" if emergency else f"time.{word or hour.daypart}",
            f"Give the time, {spoken}, and the station's name.",
            texts,
            subject="",
            time=spoken,
            short_time=short,
        ),
        kind="time",
        key_facts=((station,), (*([word] if word else []), in_words(on_the_dial), str(on_the_dial))),
        clock=(local.hour, local.minute),
        framed=1,
    )
    return brief.model_copy(update={"facts": (f"It is {spoken} on {station}.", *brief.facts)})


def with_trailer(hour: Hour, check: Brief, breaks: Sequence[Brief]) -> Brief:
    """Adds a word on what the hour holds, giving nothing away."""
    first = next((brief for kind in _BILLING for brief in breaks if brief.kind == kind), None)
    if (
        not first
        or len(check.facts) > 3
        or hour.in_danger
        or hour.dice.random() > KINDS[first.kind].trailer_chance
    ):
        return check
    writer = FactWriter(hour, subject=first.values["subject"])
    trailer = writer.say(f"trailer.{_TRAILED_AS.get(first.form, first.kind)}")
    return check.model_copy(update={"facts": (*check.facts, *sentences(trailer.text))})
