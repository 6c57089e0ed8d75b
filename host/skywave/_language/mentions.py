"""Whether a text speaks of something."""

import re
from functools import lru_cache

from skywave._language.names import bare
from skywave._language.numbers import terms
from skywave._language.words import base_forms, noun_forms


def mentions(text: str, phrase: str, *, exactly: bool = False) -> bool:
    """Give or take a leading article, letter case, accents, the forms of words and the spelling of numbers.

    `exactly` forgives only a leading "the", for a name in text that Skywave worded: Rose is not "a rose".
    """
    if exactly:
        name = bare(phrase)
        return name in text and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
    if not (wanted := _wanted(phrase)):
        return False
    words, every_form = _read(text)
    return not any(map(every_form.isdisjoint, wanted)) and any(
        not any(map(frozenset.isdisjoint, wanted, words[start : start + len(wanted)]))
        for start in range(len(words) - len(wanted) + 1)
    )


@lru_cache(maxsize=1024)
def _wanted(phrase: str) -> list[frozenset[str]]:
    words = terms(phrase)
    has_article = len(words) > 1 and words[0] in ("the", "a", "an")
    return [frozenset(noun_forms(word)) for word in words[has_article:]]


@lru_cache(maxsize=16)
def _read(text: str) -> tuple[list[tuple[str, ...]], set[str]]:
    words = list(map(base_forms, terms(text)))
    return words, set[str]().union(*words)
