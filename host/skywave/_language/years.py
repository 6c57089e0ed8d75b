"""Finding the years in a text, among all its other numbers."""

import re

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


def years_in(text: str) -> list[int]:
    """A number from 1000 to 2999 is a year unless it measures something; others need a cue, such as "in"."""
    years = []
    for match in _NUMBER.finditer(text):
        before = text[max(0, match.start() - 20) : match.start()]
        number, end = int(match[1]), match.end()
        if _UNIT.match(text, end) or _LABELLED.search(before):
            continue
        cued = _ERA.match(text, end) or (_DATED_BY.search(before) and _CLAUSE_GOES_ON.match(text, end))
        if cued or 1000 <= number <= 2999:
            years.append(number)
    return years
