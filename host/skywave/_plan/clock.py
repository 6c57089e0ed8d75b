"""The time check, and the station's calendar."""

from collections.abc import Sequence
from datetime import date

from skywave._language.numbers import in_words
from skywave._language.sentences import sentences
from skywave._language.times import date_in_words, time_in_words
from skywave._plan.drafts import draft
from skywave._records.brief import Brief, Kind
from skywave._station.world_file import Holiday
from skywave._world.hour import Hour
from skywave._world.teller import Teller, tell_line

_DATE_HOURS = (0, 6, 8, 12, 18)
_YEAR_HOURS = (0, 8)
_HOLIDAY_HOURS = (0, 6, 8, 12, 15, 18)
_SCENE_CHANCE = 0.2
# In order of billing, each with its chance of being trailed.
_TRAILED: dict[Kind, float] = {"show": 1, "story": 0.8, "gossip": 0.5, "lore": 0.4, "weather": 0.3}


def holiday_on(hour: Hour, day: date) -> Holiday | None:
    holidays = hour.setting.material.world.holidays
    found = (each for each in holidays if (each.month, each.day) == (day.month, day.day))
    return next((each for each in found if hour.allows_in_break(each.name)), None)


def time_check(hour: Hour) -> Brief:
    local, setting = hour.local, hour.setting
    station, year = setting.station.settings.name, setting.dj.year
    spoken, short = time_in_words(local.hour, local.minute)
    today = date_in_words(local) + (f", {year}" if year and local.hour in _YEAR_HOURS else "")
    teller = Teller(hour, date=today, temperature=setting.degrees(hour.celsius))
    texts = []
    offset_change = setting.station.local_time(hour.start - 1).utcoffset(), local.utcoffset()
    if offset_change[0] is not None and offset_change[1] is not None and offset_change[0] != offset_change[1]:
        texts.append(
            teller.say("clock.forward" if offset_change[1] > offset_change[0] else "clock.back").text
        )
    if local.hour in _DATE_HOURS:
        texts.append(teller.say("clock.new_day" if local.hour == 0 else "clock.date").text)
    emergency = hour.world.world_state.emergency
    if emergency:
        texts.append(Teller(hour, danger=emergency.name).say("clock.danger").text)
    elif local.hour in _HOLIDAY_HOURS and (holiday := holiday_on(hour, local)):
        texts.append(Teller(hour, holiday=holiday.name).say("clock.holiday").text)
    elif hour.dice.random() < _SCENE_CHANCE and (scene := tell_line(hour, "scenes")):
        texts.append(scene.text)
    elif local.hour not in setting.order.weather_hours and (not texts or hour.dice.random() < 0.4):
        texts.append(teller.say("clock.temperature").text)

    word = {0: "midnight", 12: "noon"}.get(local.hour) if not local.minute else None
    on_the_dial = local.hour % 12 or 12
    brief = draft(
        hour,
        "time",
        "time.danger" if emergency else f"time.{word or hour.daypart}",
        f"Give the time, {spoken}, and the station's name.",
        texts,
        subject="",
        key_facts=((station,), (*([word] if word else []), in_words(on_the_dial), str(on_the_dial))),
        clock=(local.hour, local.minute),
        values={"time": spoken, "short_time": short},
        framed=1,
    )
    return brief.model_copy(update={"facts": (f"It is {spoken} on {station}.", *brief.facts)})


def with_trailer(hour: Hour, check: Brief, breaks: Sequence[Brief]) -> Brief:
    """Adds a word on what the hour holds, giving nothing away."""
    first = next((brief for kind in _TRAILED for brief in breaks if brief.kind == kind), None)
    if not first or len(check.facts) > 3 or hour.in_danger or hour.dice.random() > _TRAILED[first.kind]:
        return check
    is_new = (first.story and first.story.act == 1) or (first.rumour and first.rumour.stage == "started")
    teller = Teller(hour, subject=first.values["subject"])
    trailer = teller.say(f"trailer.{'new_' if is_new else ''}{first.kind}")
    return check.model_copy(update={"facts": (*check.facts, *sentences(trailer.text))})
