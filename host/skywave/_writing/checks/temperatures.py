"""Whether a free script gives each of its notes' temperatures, and each as what it is: now, high or low."""

import re
from collections.abc import Iterator

from skywave._language.numbers import terms
from skywave._language.sentences import sentences

_BETWEEN = (
    r"(?: (?:of|at|to|is|be|it's|about|around|near|only|just|a|minus|out|will|should|under|over|past))* $"
)
_HIGH = re.compile(rf"\b(?:high|peak\w*|top\w*|up to|climb\w*|ris(?:e|es|ing)|warm\w* to){_BETWEEN}")
_LOW = re.compile(rf"\b(?:low|down to|drop\w*|dip\w*|fall\w*|sink\w*|bottom\w*){_BETWEEN}")
_NOW = re.compile(r"\b(?:right now|just now|currently|at the moment|at present|as i speak)\b")
_AHEAD = re.compile(rf"\b(?:expect\w*|will|ll|go|get|reach\w*|hit){_BETWEEN}")
_COLD = (
    r"(?:frosts?|frosty|freez(?:e|es|ing)|ice(?! (?:cream|box|cold))|icy|icicles|sub-?zero"
    r"|bitter(?:ly)? cold)"
)
_HOT = (
    r"(?:baking|roasting|boiling hot|broiling|sizzling|searing|blazing hot|heat ?stroke|sunstroke"
    r"|triple digits)"
)
# These hold on either scale of degrees.
NO_FROST_ABOVE = 42
NO_HEAT_AT = (*range(22), *range(50, 68))


def ruled_out(notes: str) -> list[re.Pattern[str]]:
    """Words for a cold or a heat that the figures do not allow."""
    given = degrees_in(notes)
    if not given or re.search(r"\b(?:minus|below)\b", notes):
        return []
    words = [_COLD] * (min(given) > NO_FROST_ABOVE) + [_HOT] * (max(given) in NO_HEAT_AT)
    return [re.compile(rf"(?i)\b{each}\b") for each in words if not re.search(rf"(?i)\b{each}\b", notes)]


def degrees_in(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\b(\d+) degrees?\b", " ".join(terms(text)))]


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
