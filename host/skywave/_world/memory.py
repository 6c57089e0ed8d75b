"""What a DJ remembers, as subjects and within a fixed budget."""

from collections.abc import Iterable

from skywave._world.hour import Hour

PAST_CHARACTERS = 130
RECENT_CHARACTERS = 110
_KEPT = 8


def note(hour: Hour, subject: str) -> None:
    """Something has just been on air. What falls out of the last few hours is kept a little longer."""
    memory = hour.world.session_memory
    memory.recent = [subject, *(other for other in memory.recent if other != subject)]
    if len(memory.recent) > _KEPT:
        keep(hour, memory.recent.pop(), hours=0)


def keep(hour: Hour, subject: str, hours: int) -> None:
    """The longer a subject deserves to be remembered, the more it takes to push it out."""
    memory = hour.world.session_memory
    until = {other: until for until, other in memory.past}
    until[subject] = max(until.get(subject, 0), hour.now + hours)
    memory.past = sorted(((until, other) for other, until in until.items()), reverse=True)[:_KEPT]


def past(hour: Hour) -> str:
    return _within(PAST_CHARACTERS, (subject for _, subject in hour.world.session_memory.past))


def recent(hour: Hour) -> str:
    return _within(RECENT_CHARACTERS, hour.world.session_memory.recent)


def _within(budget: int, subjects: Iterable[str]) -> str:
    text = ""
    for subject in subjects:
        if len(longer := f"{text}; {subject}" if text else subject) <= budget:
            text = longer
    return text
