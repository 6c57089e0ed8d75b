"""When stories start, move on and end. Nothing happens in one until it is told."""

from dataclasses import dataclass

from skywave._language.mentions import mentions
from skywave._language.sentences import first_sentence
from skywave._packs.plots import TIMELINES, Arc, Plot, role_of
from skywave._records.brief import StoryMark, Timeline
from skywave._support.seeded import salt_of
from skywave._world import memory
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour
from skywave._world.outcomes import conclude
from skywave._world.state import ABSENT, Act, Change, Escalation, Pitch, Story, Telling

FIRST_STARTS: dict[Timeline, int] = {"daily": 0, "weekly": 2, "monthly": 27, "yearly": 55}
# From the first act to the last, and from one story's start to the next one's.
_SPAN_HOURS: dict[Timeline, int] = {"daily": 10, "weekly": 6 * 24, "monthly": 26 * 24, "yearly": 330 * 24}
_START_GAP_HOURS: dict[Timeline, int] = {"weekly": 80, "monthly": 14 * 24, "yearly": 180 * 24}
_OPENINGS_APART_HOURS = 2
_MOST_AT_ONCE = 3
_WAKING_HOURS = range(7, 22)
_ESCALATIONS_KEPT = 12
_ESCALATION_GAP_HOURS = (96, 192)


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
            story = _from_pitch(hour, pitch, timeline)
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
    story.mentioned, story.latest = hour.now, act.telling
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


def _from_pitch(hour: Hour, pitch: Pitch, timeline: Timeline) -> Story | None:
    """Cast, worded and with its ending chosen. None if the DJ may not tell it, or its cast cannot appear."""
    story = (
        _from_outline(hour, pitch, timeline)
        if pitch.acts
        else _from_plot(hour, hour.setting.plots[pitch.shape])
    )
    texts = [story.title, *(telling.text for telling in story.later)]
    texts += [f"{act.telling.text} {act.recap} {act.reminder}" for act in story.acts]
    if not hour.allows_in_break(" ".join(texts)) or hour.unavailable().intersection(story.cast):
        return None
    if story.acts[-1].timeline != timeline:
        hour.world.story_state.next_escalation = hour.now + hour.dice.randint(*_ESCALATION_GAP_HOURS)
    return story


def _from_plot(hour: Hour, plot: Plot) -> Story:
    state = hour.world.story_state
    use = state.shapes_told.get(plot.id, (0, 0))[1] + salt_of(hour.setting.salt, plot.id) // 7 % 720
    arcs: list[tuple[Timeline, Arc]] = [(plot.timeline, plot)]
    if plot.escalation and hour.now >= state.next_escalation:
        arcs.append((TIMELINES[TIMELINES.index(plot.timeline) + 1], plot.escalation))
    last_timeline, last_arc = arcs[-1]
    ending = last_arc.endings[use % len(last_arc.endings)]

    writer = FactWriter.starring_the_lore(hour)
    for placeholder, fortune in sorted(ending.changes.items()):
        if fortune in ABSENT:
            writer.cast(placeholder, avoid=hour.spoken_for())
    acts = []
    for timeline, arc in arcs:
        for act in arc.acts:
            telling = writer.tell(act.text, use)
            recap = writer.tell(act.recap, use).text if act.recap else first_sentence(telling.text)
            is_slow = timeline in ("monthly", "yearly")
            reminder = (writer.tell(act.recap, use + 1).text if act.recap else recap) if is_slow else ""
            acts.append(Act(timeline=timeline, telling=telling, recap=recap, reminder=reminder))
    acts.append(Act(timeline=last_timeline, telling=writer.tell(ending.text, use)))
    return Story(
        id=f"{plot.id}-{state.started + 1}",
        shape=plot.id,
        title=writer.name(plot.title, use),
        timeline=plot.timeline,
        cast=list(dict.fromkeys(name for act in acts for name in act.telling.names)),
        acts=acts,
        length=len(acts),
        changes=[
            Change(name=writer.cast(placeholder).name, role=role_of(placeholder), fortune=fortune)
            for placeholder, fortune in sorted(ending.changes.items())
        ],
        later=[writer.tell(text, use) for text in ending.later],
    )


def _from_outline(hour: Hour, pitch: Pitch, timeline: Timeline) -> Story:
    acts = []
    for text in pitch.acts:
        telling = Telling(
            text=text, names=tuple(name for name in pitch.cast if mentions(text, name, exactly=True))
        )
        acts.append(Act(timeline=timeline, telling=telling, recap=first_sentence(text)))
    lead = next((name for act in acts for name in act.telling.names), hour.setting.weather.region.name)
    return Story(
        id=pitch.shape,
        shape=pitch.shape,
        title=FactWriter(hour, lead=lead).name_by("story.title") or lead,
        timeline=timeline,
        cast=list(pitch.cast),
        acts=acts,
        length=len(acts),
    )
