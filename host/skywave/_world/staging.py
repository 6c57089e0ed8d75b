"""From a pitch to a story: cast, worded, and with its ending chosen."""

from skywave._language.mentions import mentions
from skywave._language.sentences import first_sentence
from skywave._records.brief import Timeline
from skywave._station.plots import TIMELINES, Arc, Plot, role_of
from skywave._support.seeded import salt_of
from skywave._world.hour import Hour
from skywave._world.state import ABSENT, Act, Change, Pitch, Story, Telling
from skywave._world.teller import Teller

_ESCALATION_GAP_HOURS = (96, 192)


def stage(hour: Hour, pitch: Pitch, timeline: Timeline) -> Story | None:
    """None if the DJ may not tell it, or its cast cannot appear."""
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
    turn = state.shapes_told.get(plot.id, (0, 0))[1] + salt_of(hour.setting.salt, plot.id) // 7 % 720
    arcs: list[tuple[Timeline, Arc]] = [(plot.timeline, plot)]
    if plot.escalation and hour.now >= state.next_escalation:
        arcs.append((TIMELINES[TIMELINES.index(plot.timeline) + 1], plot.escalation))
    last_timeline, last_arc = arcs[-1]
    ending = last_arc.endings[turn % len(last_arc.endings)]

    teller = Teller.starring_the_lore(hour)
    for slot, fortune in sorted(ending.changes.items()):
        if fortune in ABSENT:
            teller.cast(slot, avoid=hour.spoken_for())
    acts = []
    for timeline, arc in arcs:
        for act in arc.acts:
            telling = teller.tell(act.text, turn)
            recap = teller.tell(act.recap, turn).text if act.recap else first_sentence(telling.text)
            is_slow = timeline in ("monthly", "yearly")
            reminder = (teller.tell(act.recap, turn + 1).text if act.recap else recap) if is_slow else ""
            acts.append(Act(timeline=timeline, telling=telling, recap=recap, reminder=reminder))
    acts.append(Act(timeline=last_timeline, telling=teller.tell(ending.text, turn)))
    return Story(
        id=f"{plot.id}-{state.started + 1}",
        shape=plot.id,
        title=teller.name(plot.title, turn),
        timeline=plot.timeline,
        cast=list(dict.fromkeys(name for act in acts for name in act.telling.names)),
        acts=acts,
        length=len(acts),
        changes=[
            Change(name=teller.cast(slot).name, role=role_of(slot), fortune=fortune)
            for slot, fortune in sorted(ending.changes.items())
        ],
        later=[teller.tell(text, turn) for text in ending.later],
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
        title=Teller(hour, lead=lead).name("{story.title}", 0),
        timeline=timeline,
        cast=list(pitch.cast),
        acts=acts,
        length=len(acts),
    )
