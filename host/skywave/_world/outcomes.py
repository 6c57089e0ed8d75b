"""What a story leaves behind, and the news that follows from it."""

from collections.abc import Iterable

from skywave._world.cast import Member
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour
from skywave._world.state import ABSENT, Change, FollowUp, Standing, Story, Telling, WorldState

_ABSENCE_HOURS = (8 * 24, 15 * 24)
_REPUTATION_HOURS = 21 * 24
# News that finds no break in this time is dropped, so that a station with no news still moves on.
_STALE_HOURS = 5 * 24


def conclude(hour: Hour, story: Story) -> None:
    later = list(story.later)
    for change in story.changes:
        is_absence = change.fortune in ABSENT
        until = hour.now + (hour.dice.randint(*_ABSENCE_HOURS) if is_absence else _REPUTATION_HOURS)
        _table(hour.world.world_state, change.role)[change.name] = Standing(
            fortune=change.fortune, cause=story.title, until=until
        )
        if not later:
            later.append(_report(hour, story, change, f"standing.{change.fortune}"))
        if is_absence:
            back = FollowUp(
                due=until,
                telling=_report(hour, story, change, f"back.{change.fortune}"),
                restores=change.name,
            )
            hour.world.world_state.follow_ups.append(back)
    follow_with(hour, later, first_after=hour.dice.randint(40, 80))


def follow_with(hour: Hour, tellings: Iterable[Telling], first_after: int) -> None:
    for index, telling in enumerate(tellings):
        hour.world.world_state.follow_ups.append(
            FollowUp(due=hour.now + first_after + 48 * index, telling=telling)
        )


def next_follow_up(hour: Hour) -> Telling | None:
    state = hour.world.world_state
    for follow_up in state.follow_ups:
        if follow_up.due <= hour.now and follow_up.telling.text:
            state.follow_ups.remove(follow_up)
            for table in (state.places, state.people):
                table.pop(follow_up.restores or "", None)
            return follow_up.telling
    return None


def forget_the_stale(hour: Hour) -> None:
    state = hour.world.world_state
    state.follow_ups = [each for each in state.follow_ups if hour.now < each.due + _STALE_HOURS]
    for table in (state.places, state.factions, state.people):
        for name in [name for name, standing in table.items() if hour.now >= standing.until + _STALE_HOURS]:
            del table[name]


def _report(hour: Hour, story: Story, change: Change, phrase: str) -> Telling:
    writer = FactWriter(hour, title=story.title)
    member = hour.setting.cast.by_name.get(change.name, Member(change.name, change.name))
    writer.members["place" if change.role in ("place", "faction") else "person"] = member
    return writer.say(f"{phrase}_faction" if change.role == "faction" else phrase)


def _table(state: WorldState, role: str) -> dict[str, Standing]:
    return {"place": state.places, "faction": state.factions}.get(role, state.people)
