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
    (wanted, wanted_initials), (words, initials) = _wanted(phrase), _read(text)
    # The forms of a word share its first letter, which spares the dictionary nearly all of a text.
    start = initials.find(wanted_initials) if wanted else -1
    while start >= 0:
        if all(map(_is_form_of, words[start : start + len(wanted)], wanted)):
            return True
        start = initials.find(wanted_initials, start + 1)
    return False


def _is_form_of(word: str, wanted: str) -> bool:
    return word == wanted or not set(base_forms(word)).isdisjoint(noun_forms(wanted))


@lru_cache(maxsize=1024)
def _wanted(phrase: str) -> tuple[tuple[str, ...], str]:
    words, initials = _read(phrase)
    has_article = len(words) > 1 and words[0] in ("the", "a", "an")
    return words[has_article:], initials[has_article:]


@lru_cache(maxsize=16)
def _read(text: str) -> tuple[tuple[str, ...], str]:
    words = terms(text)
    return words, "".join([word[0] for word in words])
