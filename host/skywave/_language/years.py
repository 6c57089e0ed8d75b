"""Finding the years in a text, among all its other numbers."""

import re
from collections.abc import Iterator

from skywave._language.calendar import REAL, Calendar
from skywave._language.eras import dates_in
from skywave._language.times import MONTHS

_NUMBER = re.compile(r"(?<![\w$£€#])(?<!\d[.,:])([1-9]\d{2,4})(s\b|\b)(?![.,:]\d|%|°)")
_UNIT = re.compile(
    r"[\s-]?(?:k?m|cm|mm|ft|kg|lbs?|mi|rpm|[kM]?Hz|BCE?|BBY|B\.C|feet|foot|people|men|women|head|acres?|"
    r"(?:kilo)?(?:met(?:re|er)|gram|watt|cycle)s?|(?:mile|yard|ton|tonne|pound|lit(?:re|er)|gallon|year|day|"
    r"hour|degree|step|pace|cap|dollar|credit|coin|soul|soldier|troop|resident|inhabitant|point)s?)\b"
)
_DATED_BY = re.compile(
    rf"\b(?:in|year|since|until|circa|(?:spring|summer|autumn|fall|winter) of|{'|'.join(MONTHS)})"
    r"(?: \d\d?,)? $",
    re.IGNORECASE,
)
_ERA = re.compile(r" ?(?:AD|CE|AC|ABY|AR|DR|A\.D)\b")
_CLAUSE_GOES_ON = re.compile(r"\s*(?:$|[^\w\s]|[A-Z]|(?:the|an?|and|when|by|it|he|she|they|to|after|at)\b)")
_LABELLED = re.compile(r"\b(?:No\.|number|room|route|model|unit|flight|type|mark)\s$", re.IGNORECASE)


def earliest(*years: int | None) -> int | None:
    """None stands for no date. A year may be 0, or negative."""
    return min((year for year in years if year is not None), default=None)


def latest(*years: int | None) -> int | None:
    return max((year for year in years if year is not None), default=None)


def is_later(year: int | None, than: int | None) -> bool:
    """Never where either has no date."""
    return year is not None and than is not None and year > than


def years_in(text: str, calendar: Calendar = REAL) -> list[int]:
    """In the order of the text. Any number with one of the calendar's eras is a year."""
    found = [(dated.start, year) for dated in dates_in(text, calendar.eras) for year in dated.years]
    found += _bare_years(calendar.without_years(text) if found else text, calendar.has_plain_years)
    return [year for _, year in sorted(found, key=lambda pair: pair[0])]


def _bare_years(text: str, need_no_cue: bool) -> Iterator[tuple[int, int]]:
    """A number from 1000 to 2999 is a year unless it measures something; others need a cue, such as "in"."""
    for match in _NUMBER.finditer(text):
        before = text[max(0, match.start() - 20) : match.start()]
        number, end = int(match[1]), match.end()
        if _UNIT.match(text, end) or _LABELLED.search(before):
            continue
        cued = _ERA.match(text, end) or (_DATED_BY.search(before) and _CLAUSE_GOES_ON.match(text, end))
        if cued or (need_no_cue and 1000 <= number <= 2999):
            yield match.start(), number
