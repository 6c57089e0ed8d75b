"""Now and then there is danger: a warning, reminders, and an all-clear."""

from dataclasses import dataclass
from typing import Literal

from skywave._packs.entries import suits
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._world import memory
from skywave._world.fact_writer import FactWriter
from skywave._world.hour import Hour
from skywave._world.outcomes import follow_with
from skywave._world.state import Emergency, Telling

FIRST_CALM_HOURS = (3 * 24, 9 * 24)
_CALM_HOURS = (9 * 24, 20 * 24)
# Each leaves time for the danger to pass within its half-day spell of weather.
_ONSET_HOURS = (5, 6, 7, 13, 14, 15, 16, 17, 18)
_CHANCE_IN_ANY_WEATHER = 0.08
_REMINDER_SECONDS = 2 * HOUR_SECONDS


@dataclass(frozen=True)
class Alert:
    stage: Literal["warning", "reminder", "clear"]
    name: str
    telling: Telling
    advice: tuple[str, ...] = ()


def forget_old_danger(hour: Hour) -> None:
    """After a long gap in the broadcast, an all-clear would only puzzle."""
    state = hour.world.world_state
    if state.emergency and abs(hour.start - state.emergency.ends_at) > DAY_SECONDS:
        state.emergency = None


def next_alert(hour: Hour) -> Alert | None:
    state = hour.world.world_state
    if not (emergency := state.emergency or _onset(hour)):
        return None
    if hour.start >= emergency.ends_at:
        state.emergency, state.eased_spell = None, hour.spell
        follow_with(hour, emergency.later, first_after=14)
        memory.keep(hour, f"the {emergency.name}", hours=96)
        return Alert("clear", emergency.name, emergency.clear)
    if emergency.told_at is not None and hour.start - emergency.told_at < _REMINDER_SECONDS:
        return None
    advice = emergency.advice
    state.emergency = emergency.model_copy(update={"told_at": hour.start, "advice": advice[1:] + advice[:1]})
    if emergency.told_at is None:
        return Alert("warning", emergency.name, emergency.warning, advice[:1])
    return Alert(
        "reminder", emergency.name, FactWriter(hour, danger=emergency.name).say("alert.reminder"), advice[:1]
    )


def _onset(hour: Hour) -> Emergency | None:
    state, setting = hour.world.world_state, hour.setting
    if not setting.order.emergencies or hour.now < state.calm_until or hour.local.hour not in _ONSET_HOURS:
        return None
    timely = [shape for shape in setting.emergencies if suits(shape.when, hour.tags)]
    overhead = (sky.name, sky.like) if (sky := hour.sky) else ()
    of_weather = [shape for shape in timely if shape.sky in overhead]
    shapes = of_weather or [shape for shape in timely if not shape.sky]
    if not shapes or hour.dice.random() < (0.5 if of_weather else 1 - _CHANCE_IN_ANY_WEATHER):
        return None
    shape, use = hour.draw(f"emergency {sky.name}" if sky and of_weather else "emergency", shapes)
    writer = FactWriter(hour)
    emergency = Emergency(
        name=shape.name,
        ends_at=hour.start + hour.dice.randint(3, 4) * HOUR_SECONDS,
        warning=writer.tell(shape.warning, use),
        advice=tuple(writer.tell(text, use).text for text in shape.advice),
        clear=writer.tell(shape.clear, use),
        later=tuple(writer.tell(text, use) for text in shape.later),
    )
    tellings = (emergency.warning, emergency.clear, *emergency.later)
    if not hour.allows_in_break(" ".join([shape.name, *emergency.advice, *(each.text for each in tellings)])):
        return None
    state.calm_until = hour.now + hour.dice.randint(*_CALM_HOURS)
    return emergency
