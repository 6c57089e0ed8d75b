"""Numbers, read from digits or words and written as words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from num2words import num2words

from skywave._language.words import fold

_SMALL = {
    num2words(n, to=form): n for n in (*range(20), *range(20, 100, 10)) for form in ("cardinal", "ordinal")
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_NUMBER_WORDS = frozenset((*_SMALL, *_SCALES))
_TOKEN = re.compile(
    r"[^\W\d_]+(?:'[^\W\d_]+)*|[.,;:!?]|\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:st|nd|rd|th|'?s)?(?![^\W\d])|\d+"
)
_LONGEST_NUMBER = 15
_ONE_WORD = rf"(?:{'|'.join(sorted(_NUMBER_WORDS, key=lambda word: (-len(word), word)))})\b"
# A pattern for one number, of which `terms` gives the value.
NUMBER_IN_WORDS = rf"(?i:{_ONE_WORD}(?:(?:[ -]| oh |(?<=[ne]d) and ){_ONE_WORD}){{0,8}})"


@lru_cache(maxsize=1024)
def in_words(number: int, form: Literal["cardinal", "ordinal", "year"] = "cardinal") -> str:
    return str(num2words(number, to=form)).replace(",", "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def first_few(names: Sequence[str], most: int = 3, between: str = ", ") -> str:
    """As in "Ada, Bo, Cy and 4 more"."""
    return between.join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


@lru_cache(maxsize=1024)
def terms(text: str) -> tuple[str, ...]:
    """Folded words with each number as digits: "Twenty-one forty" and "2,140" both give "2140"."""
    tokens = _TOKEN.findall(fold(text))
    found: list[str] = []
    read_to = 0
    for position, token in enumerate(tokens):
        if position < read_to:
            continue
        if token in _NUMBER_WORDS:
            value, read_to = _read_number(tokens, position)
            found.append(str(value))
        elif token.isalpha():
            found.append(token)
        elif token[0].isalpha():
            found.append(token.removesuffix("'s"))
        elif token[0].isdecimal():
            found.append(str(int(re.sub(r"\D", "", token)[:_LONGEST_NUMBER])))
    return tuple(found)


def numbers_in(text: str) -> set[int]:
    return {int(term) for term in terms(text) if term.isdecimal()}


def _read_number(tokens: list[str], position: int) -> tuple[int, int]:
    def at(index: int) -> str:
        return tokens[index] if index < len(tokens) else ""

    def below_hundred(index: int) -> tuple[int, int]:
        value = _SMALL[at(index)]
        if at(index).endswith("ty") and 0 < _SMALL.get(at(index + 1), 0) < 10:
            return value + _SMALL[at(index + 1)], index + 2
        return value, index + 1

    total = 0
    current, position = below_hundred(position) if at(position) in _SMALL else (1, position)
    # A year, said in two halves.
    if current >= 10 and not at(position - 1).endswith(("th", "st", "nd", "rd")):
        if _SMALL.get(at(position), 0) >= 10:
            low, position = below_hundred(position)
            return current * 100 + low, position
        if at(position) in ("oh", "o") and _SMALL.get(at(position + 1), 10) < 10:
            return current * 100 + _SMALL[at(position + 1)], position + 2
    while at(position) in _SCALES:
        scale = _SCALES[at(position)]
        total, current = (
            (total, max(current, 1) * scale) if scale == 100 else (total + max(current, 1) * scale, 0)
        )
        position += 1
        following = position + (at(position) == "and")
        if at(following) in _SMALL:
            rest, position = below_hundred(following)
            current += rest
    return total + current, position
