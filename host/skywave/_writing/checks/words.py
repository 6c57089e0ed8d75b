"""Text as the checks compare it: the same whether numbers come as digits or words, in any letter case."""

import re
import unicodedata
from functools import lru_cache

from num2words import num2words

from skywave._support.prose import stem

_SMALL = {
    num2words(n, to=form): n for n in (*range(20), *range(20, 100, 10)) for form in ("cardinal", "ordinal")
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_TOKEN = re.compile(
    r"\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:st|nd|rd|th|'?s)?(?![^\W\d])|\d+|[^\W\d_]+(?:'[^\W\d_]+)*|[.,;:!?]"
)
_LONGEST_NUMBER = 15


def fold(text: str) -> str:
    """Lower case, without accents or curly apostrophes."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return text.casefold().replace("’", "'")


def plain_words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", fold(text))


@lru_cache(maxsize=1024)
def terms(text: str) -> tuple[str, ...]:
    """Folded words with each number as digits: "Twenty-one forty" and "2,140" both give "2140"."""
    tokens = _TOKEN.findall(fold(text))
    found = []
    position = 0
    while position < len(tokens):
        token = tokens[position]
        if token[0].isdigit():
            found.append(str(int(re.sub(r"\D", "", token)[:_LONGEST_NUMBER])))
        elif token in _SMALL or token in _SCALES:
            value, position = _read_number(tokens, position)
            found.append(str(value))
            continue
        elif token[0].isalpha():
            found.append(token.removesuffix("'s"))
        position += 1
    return tuple(found)


def numbers_in(text: str) -> set[int]:
    return {int(term) for term in terms(text) if term.isdecimal()}


def mentions(text: str, phrase: str) -> bool:
    """Whether the text has the phrase, give or take a leading article and the endings of its words."""
    wanted = [stem(term) for term in terms(phrase)]
    if len(wanted) > 1 and wanted[0] in ("the", "a", "an"):
        del wanted[0]
    if not wanted:
        return False
    return f" {' '.join(wanted)} " in _stems(text)


@lru_cache(maxsize=64)
def _stems(text: str) -> str:
    return f" {' '.join(map(stem, terms(text)))} "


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
    if current >= 10 and not at(position - 1).endswith(
        ("th", "st", "nd", "rd")
    ):  # A year, said in two halves.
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
