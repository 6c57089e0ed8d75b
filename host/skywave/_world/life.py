"""A presenter's own life: a couple of slow threads at a time, each moving on only when it is told."""

from dataclasses import dataclass

from skywave._packs.material import Origin
from skywave._records.brief import ThreadMark
from skywave._station.threads import Thread
from skywave._world import memory, pacing
from skywave._world.fact_writer import TRIES, FactWriter
from skywave._world.hour import Hour
from skywave._world.state import LifeThread, Telling

# Keeping to one part of the day lets a listener of regular habits hear every step.
_USUAL_HOURS = range(19, 24)
_PATIENCE_HOURS = 24
_MOST_AT_ONCE = 2
_STEPS_APART_HOURS = 18
_STEP_GAP_HOURS = (72, 110)
_START_GAP_HOURS = 5 * 24
_REST_HOURS = 180 * 24


@dataclass(frozen=True)
class Step:
    mark: ThreadMark
    telling: Telling


def next_step(hour: Hour) -> Step | None:
    state, whose = hour.world.story_state, hour.guest or ""
    if hour.since(f"life {whose}") < _STEPS_APART_HOURS:
        return None
    # A presenter who is never on in the evening has a life too.
    is_waiting = pacing.is_due(hour, f"life {whose}", _PATIENCE_HOURS) and not _has_evenings(hour)
    if hour.local.hour not in _USUAL_HOURS and not is_waiting:
        return None
    running = [thread for thread in state.threads if thread.presenter == whose]
    due = [each for each in running if each.due <= hour.now and hour.allows_today(each.steps[0].text)]
    thread = min(due, key=lambda each: each.due, default=None)
    if not thread and len(running) < _MOST_AT_ONCE and hour.ration(f"new thread {whose}", _START_GAP_HOURS):
        thread = _start(hour)
    if not thread:
        return None
    hour.ration(f"life {whose}", 0)
    telling = thread.steps.pop(0)
    thread.told += 1
    thread.due = hour.now + hour.dice.randint(*_STEP_GAP_HOURS)
    if not thread.steps:
        state.threads.remove(thread)
    memory.keep(hour, thread.title, hours=_STEP_GAP_HOURS[1])
    return Step(ThreadMark(title=thread.title, step=thread.told, final=not thread.steps), telling)


def _has_evenings(hour: Hour) -> bool:
    first = hour.start + (_USUAL_HOURS[0] - hour.local.hour) * 3600
    rota = (hour.setting.presenter(first + 3600 * n) for n in range(len(_USUAL_HOURS)))
    return any(each and each.id == hour.presenter.id for each in rota)


def _start(hour: Hour) -> LifeThread | None:
    """Those in the presenter's own file come first, in their order."""
    own: list[Thread] = [thread for thread in hour.presenter.threads if _rested(hour, [("written", thread)])]
    of_the_world = _rested(
        hour,
        [
            (origin, thread)
            for origin, threads in hour.material.by_origin("threads").items()
            for thread in threads
            if hour.suits(thread)
        ],
    )
    for shape in [each for each in (*own, *of_the_world) if hour.setting.can_tell(each)][:TRIES]:
        # One that cannot be told rests too, or it would block the rest.
        pacing.note_heard(hour, shape.steps[0])
        writer, use = FactWriter(hour), pacing.wording(hour)
        steps = [writer.tell(step, use) for step in shape.steps]
        thread = LifeThread(presenter=hour.guest or "", title=writer.name(shape.title, use), steps=steps)
        if hour.allows_today(" ".join([thread.title, *(step.text for step in steps)])):
            hour.world.story_state.threads.append(thread)
            return thread
    return None


def _rested(hour: Hour, threads: list[tuple[Origin, Thread]]) -> list[Thread]:
    return pacing.rested(hour, ((origin, each.steps[0], each) for origin, each in threads), _REST_HOURS)
