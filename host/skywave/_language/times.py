"""Times of day and dates: finding them in a text, and putting them in words."""

import re
from typing import NamedTuple

from skywave._language.numbers import in_words
from skywave._language.words import fold

# Spelled out here because the host's locale must not change the broadcast.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

_VALUES = {in_words(n).replace("-", " "): n for n in range(60)}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_VALUES, key=len, reverse=True))})\b")
# No time is told without one of these, and most texts have none.
_HOUR_WORDS = frozenset((*_VALUES, "noon", "midday", "midnight"))
_HALF = r"(?P<half>a\.?m\b\.?|p\.?m\b\.?|(?:in the|this) (?:morning|afternoon|evening)|at night|tonight)"
_HOUR = r"(?P<hour>\d{1,2}|noon|midday|midnight)"
_IT_IS = r"(?:it's|it is|time is|time's|that's|clock says|gone|struck|strikes|stroke of)"
_JUST = r"(?: (?:now|just|exactly|currently|about|nearly|almost|precisely|high|already))*"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?P<part>half|quarter|\d{{1,2}}) (?:minutes? )?(?P<way>past|after) "
        rf"{_HOUR}\b(?! (?:minute|hour|day|week|month|year)s?\b)(?: o'clock)?,? ?{_HALF}?",
        rf"\b(?P<part>quarter|\d{{1,2}}(?= minute))(?: minutes?)? (?P<way>to) {_HOUR}\b(?: "
        rf"o'clock)?,? ?{_HALF}?",
        rf"\b(?:{_IT_IS}|at|until|till){_JUST} (?P<part>5|10|20|25) (?P<way>to) "
        rf"{_HOUR}(?=[.,!]| here| now|$)",
        rf"\b(?P<part>5|10|20|25) (?P<way>to) {_HOUR}(?:(?<=[a-z])\b| {_HALF})",
        rf"\b{_HOUR}:(?P<minute>\d\d)\b(?: o'clock)?,? ?{_HALF}?",
        rf"\b{_HOUR} o'? ?clock,? ?{_HALF}?",
        rf"\b{_HOUR}(?:[ .](?P<minute>\d\d))? ?(?=a\.?m\b|p\.?m\b|in the |at night){_HALF}",
        rf"\b{_IT_IS}{_JUST} {_HOUR} (?P<minute>[1-5]\d)(?=[.,!]| here| now| on)",
        rf"\b(?:time is|clock says|struck|strikes|stroke of){_JUST} {_HOUR}(?=[.,!]| here| now| on)",
        rf"\b(?:{_IT_IS}{_JUST}|12) (?P<hour>noon|midday|midnight)\b",
    )
]
_IN_PASSING = re.compile(r"\b(?P<hour>noon|midday|midnight)\b")


class StatedTime(NamedTuple):
    minutes: frozenset[int]
    """Minutes after midnight. "Eight o'clock" may be either of two."""
    words: str
    before: str = ""
    after: str = ""
    """What stands on either side, folded and with its numbers as digits."""


def stated_times(text: str, *, in_passing: bool = False) -> list[StatedTime]:
    """With `in_passing`, also a noon or a midnight that is only mentioned, as in "a midnight feast"."""
    text = fold(text).replace("-", " ")
    if _HOUR_WORDS.isdisjoint(re.findall("[a-z]+", text)) and not re.search(r"\d", text):
        return []
    text = _NUMBER_WORD.sub(lambda word: str(_VALUES[word[0]]), text)
    found = []
    for form in (*_FORMS, _IN_PASSING) if in_passing else _FORMS:
        if matches := list(form.finditer(text)):
            found += [
                StatedTime(_minutes(m.groupdict()), m[0].strip(" ,"), text[: m.start()], text[m.end() :])
                for m in matches
            ]
            text = form.sub(" ", text)
    return found


def time_in_words(hour: int, minute: int) -> tuple[str, str]:
    """In full, and as people say it."""
    if not minute and hour % 12 == 0:
        return ("twelve noon", "noon") if hour else ("twelve midnight", "midnight")
    parts = ((12, "in the morning"), (18, "in the afternoon"), (22, "in the evening"), (24, "at night"))
    part = next(words for end, words in parts if hour < end)
    dial = in_words(hour % 12 or 12)
    if minute:
        return (f"{dial} {in_words(minute)} {part}",) * 2
    return f"{dial} o'clock {part}", f"{dial} {part}"


def _minutes(parts: dict[str, str | None]) -> frozenset[int]:
    part = parts.get("part") or parts.get("minute") or "0"
    offset = {"half": 30, "quarter": 15}.get(part) or int(part)
    offset = -offset if parts.get("way") == "to" else offset
    return frozenset(
        (hour * 60 + offset) % 1440 for hour in _hours(str(parts["hour"]), parts.get("half") or "")
    )


def _hours(word: str, half: str) -> list[int]:
    if not word.isdigit():
        return [0 if word == "midnight" else 12]
    hour = int(word)
    if hour == 0 or hour > 12:
        return [hour]
    hour %= 12
    if "night" in half:
        return [hour if hour < 5 else hour + 12]
    if half:
        return [hour if half.startswith(("am", "a.")) or "morning" in half else hour + 12]
    return [hour, hour + 12]
