"""Finds the times of day that a script states."""

import re
from typing import NamedTuple

from num2words import num2words

from skywave._writing.checks.words import fold

_VALUES = {num2words(n).replace("-", " "): n for n in range(60)}
_NUMBER_WORD = re.compile(rf"\b(?:{'|'.join(sorted(_VALUES, key=len, reverse=True))})\b")
_HALF = r"(?P<half>a\.?m\b\.?|p\.?m\b\.?|(?:in the|this) (?:morning|afternoon|evening)|at night|tonight)"
_HOUR = r"(?P<hour>\d{1,2}|noon|midday|midnight)"
_IT_IS = r"(?:it's|it is|time is|time's|that's|clock says|gone|struck|strikes|stroke of)"
_JUST = r"(?: (?:now|just|exactly|currently|about|nearly|almost|precisely|high|already))*"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?P<part>half|quarter|\d{{1,2}}) (?:minutes? )?(?P<way>past|after) "
        rf"{_HOUR}\b(?: o'clock)?,? ?{_HALF}?",
        rf"\b(?P<part>quarter|\d{{1,2}}(?= minute))(?: minutes?)? (?P<way>to) {_HOUR}\b(?: "
        rf"o'clock)?,? ?{_HALF}?",
        rf"\b{_IT_IS}{_JUST} (?P<part>5|10|20|25) (?P<way>to) {_HOUR}(?=[.,!]| here| now)",
        rf"\b{_HOUR}:(?P<minute>\d\d)\b(?: o'clock)?,? ?{_HALF}?",
        rf"\b{_HOUR} o'? ?clock,? ?{_HALF}?",
        rf"\b{_HOUR}(?:[ .](?P<minute>\d\d))? ?(?=a\.?m\b|p\.?m\b|in the |at night){_HALF}",
        rf"\b{_IT_IS}{_JUST} {_HOUR} (?P<minute>[1-5]\d)(?=[.,!]| here| now| on)",
        rf"\b(?:time is|clock says|struck|strikes|stroke of){_JUST} {_HOUR}(?=[.,!]| here| now| on)",
        rf"\b(?:{_IT_IS}{_JUST}|12) (?P<hour>noon|midday|midnight)\b",
    )
]


class StatedTime(NamedTuple):
    minutes: frozenset[int]
    """Minutes after midnight. "Eight o'clock" may be either of two."""
    words: str


def stated_times(text: str) -> list[StatedTime]:
    text = _NUMBER_WORD.sub(lambda word: str(_VALUES[word[0]]), fold(text).replace("-", " "))
    found = []
    for form in _FORMS:
        found += [
            StatedTime(_minutes(match.groupdict()), match[0].strip(" ,")) for match in form.finditer(text)
        ]
        text = form.sub(" ", text)
    return found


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
