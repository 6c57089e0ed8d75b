"""The news: what follows from the stories first, then the calendar, then the town's small doings."""

from datetime import timedelta
from typing import Literal

from skywave._language.names import name_forms
from skywave._packs.entries import suits
from skywave._records.brief import Brief
from skywave._segments.common import Sources, any_name, basics, key_facts, second_beat
from skywave._world.archive import Archive
from skywave._world.fact_writer import FactWriter, tell_line
from skywave._world.hour import Hour
from skywave._world.outcomes import next_follow_up
from skywave._world.state import Telling

_HOLIDAY_GAP_HOURS = 3
_REMINDER_HOURS = {"monthly": 4 * 24, "yearly": 20 * 24}


class NewsBrief(Brief):
    kind: Literal["news"]


def plan(hour: Hour, sources: Sources) -> NewsBrief | None:
    archive = sources.archive
    if hour.daypart != "night":
        if follow_up := next_follow_up(hour):
            return _item(hour, archive, "news.follow_up", follow_up)
        if special := _holiday(hour, archive) or _story_so_far(hour):
            return special
    for report in hour.setting.material.world.reports:
        is_timely = hour.local.hour in report.hours and hour.now > 3 and suits(report.when, hour.tags)
        if is_timely and hour.dice.random() < 0.3 and hour.ration(report.name, report.rest_hours):
            of_season = f"{report.name}.{hour.season}"
            told = FactWriter(hour).say(
                of_season if of_season in hour.setting.phrases else f"{report.name}.report"
            )
            if told.text:
                return _item(hour, archive, f"news.{report.name}", told)
    if line := tell_line(hour, "news"):
        return _item(hour, archive, "news", line)
    return no_news(hour, sources) if hour.setting.decks["news"] else None


def no_news(hour: Hour, sources: Sources) -> NewsBrief:
    return _item(hour, sources.archive, "news", FactWriter(hour).say("news.none"))


def _item(hour: Hour, archive: Archive, form: str, telling: Telling) -> NewsBrief:
    return NewsBrief(
        **basics(
            hour,
            form,
            "Read the local news.",
            [telling.text, second_beat(hour, "news", telling)],
            subject=f"news of {telling.names[0]}" if telling.names else "the local news",
        ),
        kind="news",
        key_facts=key_facts(telling),
        lore=archive.bearing_on(hour, telling.names),
    )


def _holiday(hour: Hour, archive: Archive) -> NewsBrief | None:
    today = hour.holiday_on(hour.local)
    holiday = today or (
        hour.holiday_on(hour.local + timedelta(days=1)) if hour.daypart == "evening" else None
    )
    if not holiday or hour.since("holiday") < _HOLIDAY_GAP_HOURS:
        return None
    writer = FactWriter(hour, holiday=holiday.name)
    lines = tuple(filter(hour.setting.can_tell, holiday.lines)) if today else ()
    unheard = (index for index in range(len(lines) or 1) if hour.ration(f"holiday {bool(today)} {index}", 20))
    if (index := next(unheard, None)) is None:
        return None
    hour.ration("holiday", 0)
    texts = [writer.say("holiday.today" if today else "holiday.tomorrow").text]
    custom = writer.tell(lines[index], hour.local.year) if lines else writer.say("holiday.preparing")
    if hour.allows_today(custom.text):
        texts.append(custom.text)
    return NewsBrief(
        **basics(
            hour,
            "news.holiday",
            f"Mark {holiday.name}, which is {'today' if today else 'tomorrow'}.",
            texts,
            subject=holiday.name,
        ),
        kind="news",
        key_facts=(name_forms(holiday.name),) if texts[0] else (),
        lore=archive.bearing_on(hour, [holiday.name]),
    )


def _story_so_far(hour: Hour) -> NewsBrief | None:
    """A slow story is kept in mind between its acts, without moving on."""
    for story in hour.world.story_state.active:
        wait = _REMINDER_HOURS.get(story.timeline)
        if wait and story.reminder and hour.now - story.mentioned >= wait and story.due - hour.now > 24:
            story.mentioned = hour.now
            waiting = FactWriter(hour, title=story.title).say("story.waiting")
            return NewsBrief(
                **basics(
                    hour,
                    "news.reminder",
                    "Remind listeners of this story. Nothing new has happened in it.",
                    [story.reminder, waiting.text],
                    subject=story.title,
                ),
                kind="news",
                key_facts=any_name(Telling(text=story.reminder, names=tuple(story.cast))),
            )
    return None
