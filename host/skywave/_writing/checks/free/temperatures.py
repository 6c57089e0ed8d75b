"""Whether a free script gives its notes' temperatures and no others, each as what it is: now, high or low."""

import re
from collections.abc import Iterator
from functools import lru_cache

from skywave._language.numbers import numbers_in, terms
from skywave._language.sentences import sentences
from skywave._writing.checks.free.phrases import Line, Phrases

_BETWEEN = (
    r"(?: (?:of|at|to|is|be|it's|about|around|near|only|just|a|minus|out|will|should|under|over|past))* $"
)
_HIGH = re.compile(rf"\b(?:high|peak\w*|top\w*|up to|climb\w*|ris(?:e|es|ing)|warm\w* to){_BETWEEN}")
_LOW = re.compile(rf"\b(?:low|down to|drop\w*|dip\w*|fall\w*|sink\w*|bottom\w*){_BETWEEN}")
_NOW = re.compile(r"\b(?:right now|just now|currently|at the moment|at present|as i speak)\b")
_AHEAD = re.compile(rf"\b(?:expect\w*|will|ll|go|get|reach\w*|hit){_BETWEEN}")
_DEGREES = re.compile(
    r"\b(\d+) (?:degrees?|below|out there|in the shade)\b"
    r"|\b(?:high|low)s? (?:\w+ ){0,2}(?:of|near|around|is) (\d+)\b"
)
_REACHES = re.compile(
    r"\b(?:(?:up|down|climb\w*|ris\w+|drop\w*|fall\w*|dip\w*|sink\w*|plung\w+|soar\w*) to|(?:top\w*"
    r"|bottom\w*) out at|peak\w* at|hit\w*|reach\w*|^(?:and|then)) "
    r"(?:about |around |near |minus |a )?(\d+)(?= (?:by|before|at"
    r"|this|in|later|to\w+)\b|$)"
)
_TENS = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")
_IN_THE_TENS = Phrases(f"in|into|to the [low|mid|high|upper] {'|'.join(_TENS)}")
_A_CHANGE = Phrases("warmer|colder|cooler|hotter|swing*|difference|above|short|shy|off|feel*|turn*")


def has_other_degrees(clause: Line, told: str, is_expected: bool) -> bool:
    """The gap between two that were given, or from freezing, is only arithmetic."""
    tens = [20 + 10 * _TENS.index(each.words.split()[-1]) for each in _IN_THE_TENS.found(clause)]
    if is_expected and any(all(not -2 < given - ten < 12 for given in degrees_in(told)) for ten in tens):
        return True
    if "#" not in clause.keys:
        return False
    words = " ".join(terms(clause.text.replace("°", " degrees ")))
    found = {int(a or b) for a, b in _DEGREES.findall(words)}
    found |= set(map(int, _REACHES.findall(words))) if is_expected else set()
    if not found or _A_CHANGE.found(clause):
        return False
    given = numbers_in(told)
    gaps = {abs(a - b) for a in given for b in (*given, 32)}
    return bool(found - given - gaps - {1, 2})


@lru_cache(maxsize=16)
def degrees_in(text: str) -> tuple[int, ...]:
    said = " ".join(terms(text)) if "degree" in text else ""
    return tuple(map(int, re.findall(r"\b(\d+) degrees?\b", said)))


def left_out(text: str, notes: str) -> list[int]:
    said = terms(text)
    return [each for each in degrees_in(notes) if str(each) not in said]


def misplaced(text: str, notes: str) -> Iterator[str]:
    """The clauses that give one figure for another. The notes give the present one first."""
    given = degrees_in(notes)
    # Below zero the larger figure is the colder.
    if len(set(given)) < 2 or re.search(r"\b(?:minus|below)\b", notes):
        return
    now, ahead = given[:2]
    said = terms(text)
    # The present figure is said once, and only after the one to come.
    is_late = said.count(str(now)) == 1 and str(ahead) in said[: said.index(str(now))]
    high, low = (ahead, now) if ahead > now else (now, ahead)
    for clause in (each for sentence in sentences(text) for each in re.split(r"[,;:]| and | but ", sentence)):
        words = " ".join(terms(clause))
        for figure in re.finditer(r"\b\d+\b", words):
            number, before = int(figure[0]), words[: figure.start()]
            if given.count(number) == 1 and (
                (number == low and _HIGH.search(before) and not _NOW.search(words))
                or (number == high and _LOW.search(before) and not _NOW.search(words))
                or (number == now and is_late and any(each.search(before) for each in (_HIGH, _LOW, _AHEAD)))
                or (number == ahead and _NOW.search(words) and str(now) not in words)
            ):
                yield clause.strip()
