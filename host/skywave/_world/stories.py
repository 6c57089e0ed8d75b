"""When stories start, move on and end. Nothing happens in one until it is told."""

from dataclasses import dataclass

from skywave._records.brief import StoryMark, Timeline
from skywave._station.plots import TIMELINES
from skywave._world import memory
from skywave._world.hour import Hour
from skywave._world.outcomes import conclude
from skywave._world.staging import stage
from skywave._world.state import Escalation, Story, Telling

FIRST_STARTS: dict[Timeline, int] = {"daily": 0, "weekly": 2, "monthly": 27, "yearly": 55}
# From the first act to the last, and from one story's start to the next one's.
_SPAN_HOURS: dict[Timeline, int] = {"daily": 10, "weekly": 6 * 24, "monthly": 26 * 24, "yearly": 330 * 24}
_START_GAP_HOURS: dict[Timeline, int] = {"weekly": 80, "monthly": 14 * 24, "yearly": 180 * 24}
_OPENINGS_APART_HOURS = 2
_MOST_AT_ONCE = 3
_WAKING_HOURS = range(7, 22)
_ESCALATIONS_KEPT = 12


@dataclass(frozen=True)
class Instalment:
    mark: StoryMark
    title: str
    telling: Telling
    recap: str
    escalates: bool


def next_instalment(hour: Hour) -> Instalment | None:
    state = hour.world.story_state
    # A new station has a story to tell whenever it is switched on.
    awake = hour.local.hour in _WAKING_HOURS or not state.started
    due = [story for story in state.active if story.due <= hour.now and (awake or story.timeline == "daily")]
    story = min(due, key=lambda story: story.due) if due else _start(hour) if awake else None
    return _advance(hour, story) if story else None


def _start(hour: Hour) -> Story | None:
    state = hour.world.story_state
    if hour.since("new story") < _OPENINGS_APART_HOURS:
        return None
    for timeline in TIMELINES:
        running = sum(story.timeline == timeline for story in state.active)
        if state.next_start.get(timeline, 0) > hour.now or running >= _MOST_AT_ONCE:
            continue
        while state.pools[timeline]:
            pitch = state.pools[timeline].pop(0)
            story = stage(hour, pitch, timeline)
            if not pitch.acts:
                # A shape that cannot be told rests too, or it would block the pool.
                state.shapes_told[pitch.shape] = (hour.now, state.shapes_told.get(pitch.shape, (0, 0))[1] + 1)
            if story:
                state.active.append(story)
                state.started += 1
                hour.ration("new story", 0)
                state.next_start[timeline] = hour.now + _until_next_start(hour, timeline)
                return story
    return None


def _until_next_start(hour: Hour, timeline: Timeline) -> int:
    if timeline != "daily":
        return _START_GAP_HOURS[timeline]
    if hour.local.hour < 10 and hour.local.toordinal() % 3 == 0:
        return 3
    return (_WAKING_HOURS[0] - hour.local.hour - 1) % 24 + 1


def _advance(hour: Hour, story: Story) -> Instalment:
    state = hour.world.story_state
    act = story.acts.pop(0)
    escalates = act.timeline != story.timeline
    if escalates:
        step = Escalation(
            story=story.id, at=hour.start, from_timeline=story.timeline, to_timeline=act.timeline
        )
        state.escalation_history = [*state.escalation_history, step][-_ESCALATIONS_KEPT:]
    mark = StoryMark(
        id=story.id, timeline=act.timeline, act=story.length - len(story.acts), final=not story.acts
    )
    instalment = Instalment(mark, story.title, act.telling, story.recap, escalates)

    story.timeline, story.recap, story.reminder = act.timeline, act.recap, act.reminder
    story.mentioned = hour.now
    gap = _SPAN_HOURS[act.timeline] / (story.length - 1)
    story.due = hour.now + max(2, round(gap * hour.dice.uniform(0.8, 1.1)))
    if story.shape in state.shapes_told:
        state.shapes_told[story.shape] = (hour.now, state.shapes_told[story.shape][1])
    if mark.final:
        state.active.remove(story)
        state.ended += 1
        conclude(hour, story)
        memory.keep(hour, story.title, hours=48 + _SPAN_HOURS[act.timeline] // 4)
    return instalment
