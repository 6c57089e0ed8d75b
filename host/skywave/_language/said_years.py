"""Which numbers in speech are years, and which count something: "3000 gold coins" is no year."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skywave._language.numbers import terms
from skywave._language.words import fold, is_common, noun_forms

# A number this soon after the present, and not a round one, is a year unless something says otherwise.
NEAR_YEARS = 300
_CLAUSE_END = re.compile(r"[.,;:!?](?!\d)|[—–()\"]")
_DATED_BY = re.compile(
    r"\b(?:in|by|until|till|til|since|before|after|come|circa|during|through|year(?: is| of| was)?|roll on"
    r"|(?:spring|summer|autumn|fall|winter|end|start|class|war|battle|\w+ber|\w+uary) of"
    r"|spring|summer|autumn|winter|early|late|mid)$"
)
_AMOUNT_BY = re.compile(
    r"\b(?:costs?|pa(?:y|ys|id)|worth|owes?d?|bet|won|spen[dt]|charg\w+|price\w*(?: is| of)?|number|no|room"
    r"|unit|model|serial|channel|frequency|dial|route|population(?: of| is)?|counted|total(?: of)?|weigh\w+)$"
)
_UNCHANGED_IN_THE_PLURAL = re.compile(
    r"people|folk|head|feet|strong|gold|silver|copper|scrap|sheep|cattle|fish|deer|percent|times|apiece|each"
    r"|k?m|kg|ft|rpm|[km]?hz|mile|foot|pound|ton|year|man|volt|watt|odd|of"
)
_NOT_COUNTED = re.compile(
    r"is|was|has|does|as|its|his|this|thus|us|the|an?|and|but|or|when|will|would|we|you|they|he|she|it|i|all|that"
    r"|to|in|on|at|for|if|so|with|(?:bring|look|come|arrive|roll|promise|mark|see|start|begin|end|seem|sound"
    r"|feel|get|mean|hold|dawn|turn|goe)s"
)


class SaidYear(NamedTuple):
    year: int
    is_named: bool
    """It follows "the year", so it is one however small."""


def years_said(text: str, *presents: int | None) -> Iterator[SaidYear]:
    """In digits or words. `presents` are the years that the speaker might think it is."""
    marked = re.sub(r"[$£€#]\s?(?=\d)", " number ", fold(text))
    for clause in _CLAUSE_END.split(re.sub(r"(?<=\d0)'?s\b", " will", marked)):
        words = terms(clause)
        for place, word in enumerate(words):
            if not word.isdecimal():
                continue
            number, before = int(word), " ".join(words[max(0, place - 3) : place])
            after = words[place + 1 : place + 4]
            is_counting = _counts(after)
            if re.search(r"\bthe year(?: is)?$", before) and not (is_counting and number < 1000):
                yield SaidYear(number, not after or bool(_NOT_COUNTED.fullmatch(after[0])) or number > 999)
                continue
            is_near = any(abs(number - now) <= NEAR_YEARS for now in presents if now is not None)
            is_dated = bool(_DATED_BY.search(before))
            if is_counting:
                is_year = is_near and number % 100 != 0 and (is_dated or before.endswith("the"))
            elif is_dated or _AMOUNT_BY.search(before):
                is_year = is_dated
            else:
                is_year = number % 100 != 0 or (is_near and number % 500 != 0)
            if is_year and number > 999:
                yield SaidYear(number, False)


def _counts(following: tuple[str, ...]) -> bool:
    """A plural follows, perhaps after a word or two that describe it."""
    for word in following:
        if _NOT_COUNTED.fullmatch(word):
            return False
        is_plural = len(noun_forms(word)) > 1 and not word.endswith(("ed", "ing"))
        if is_plural or _UNCHANGED_IN_THE_PLURAL.fullmatch(word) or not is_common(word):
            return "'" not in word
    return False
