"""Proper names that a free script states as fact, and that the world does not have."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from skywave._language.names import is_title, names_nobody, speaks
from skywave._language.numbers import terms
from skywave._language.sentences import TITLES
from skywave._language.times import MONTHS, WEEKDAYS
from skywave._language.words import fold, is_common, noun_forms

_WORD = r"[^\W\d_]+(?:'[^\W\d_]+)*"
_CAPITAL = rf"(?<![\w'])(?=[^\Wa-z\d_]){_WORD}"
_RUN = re.compile(rf"(?:(?:{'|'.join(TITLES)})\. )?{_CAPITAL}(?:[ -]{_CAPITAL})*")
_SAYINGS = """
    Lady Luck, Mother Nature, Father Time, Old Man Winter, Jack Frost, Grim Reaper, Old World, North Star,
    Good Lord, Almighty, Heaven, Hell, Devil, Providence, Fate, Death, Christ, Jesus, English, Morse,
    Mom, Mum, Ma, Mama, Momma, Dad, Pa, Papa, Daddy, Gran, Grandma, Granny, Grandpa, Grandad, Nana,
    Milky Way, Big Dipper, Fahrenheit, Celsius, New Year, Geiger, Sandman, Cupid
"""
_OWN_NAMING = re.compile(
    r"(?:\b(?:i|we|let's)(?:'ve|'ll| have| will| just)? (?:call|called|name|named|nicknamed|christened)"
    r" (?:it|him|her|them|(?:my|the|this|that) \w+),?"
    r"|\bmy (?:\w+ )?(?:aunt|uncle|cousin|brother|sister|wife|husband|dog|cat|mule|hen|goat),?) \"?$",
    re.IGNORECASE,
)
_NAMES_A_PLACE = re.compile(r"\b(?:(?:town|village|settlement|place|man|woman) (?:of|called|named)|named) $")
_DOES = re.compile(r"(?:'s \w| (?:is|was|has|had|will|and [A-Z]|of [A-Z]|from|\w{3,}(?:ed|s))\b)")
_A_NOISE = re.compile(r"(.)\1\1|^(?:[hm]+|[aeiouhw]+|sh+|ps+t|pf+t|tsk|gonna|gotta|wanna|dunno|lemme|kinda)$")


@dataclass(frozen=True)
class Names:
    """What some texts can vouch for."""

    words: frozenset[str]
    capitalised: frozenset[str]
    pairs: frozenset[tuple[str, str]]

    @classmethod
    def of(cls, *texts: str) -> "Names":
        text = " . ".join(texts).replace("’", "'")
        runs = [_keys(run[0]) for run in _RUN.finditer(text)]
        return cls(
            frozenset(map(_key, re.findall(_WORD, text))),
            frozenset(word for run in runs for word in run),
            frozenset(pair for run in runs for pair in itertools.pairwise(run)),
        )


def new_names(text: str, *known: Names) -> Iterator[str]:
    known = (*known, _EVERYDAY)

    def is_given(word: str) -> bool:
        return any(form in names.capitalised for names in known for form in noun_forms(word))

    def is_used(word: str) -> bool:
        return any(form in names.words for names in known for form in noun_forms(word))

    if sum(map(str.isupper, text)) > sum(map(str.islower, text)):
        return
    for run in _RUN.finditer(text):
        before, written = text[: run.start()], re.findall(_WORD, run[0])
        opens = before.rstrip(" ")[-1:] in "\"'.!?:;…—–(-"
        has_title = len(written) > 1 and any(_is_a_rank(word) for word in written[:-1])
        # "Copper Ridge has fallen", but not "Ask Ada" or "Poor Ada has fallen".
        keys = _keys(run[0])
        heads_a_name = len(keys) > 1 and not is_given(keys[1]) and len(keys[1]) > 1 and "'" not in keys[1]
        # Capitals for emphasis, "I" and numbers name nobody; nor does the word that merely opens a sentence.
        words = [
            key
            for place, (word, key) in enumerate(zip(written, keys, strict=True))
            if len(key) > 1
            and not ((word.isupper() or "'" in key) and _is_plain(key))
            and not (names_nobody(key) or is_title(key) or word in TITLES or terms(key)[0].isdecimal())
            and not (opens and place == 0 and _is_plain(key) and not heads_a_name)
        ]
        if not words or (_OWN_NAMING.search(before) and len(words) == 1):
            continue
        strangers = [word for word in words if not is_used(word)]
        is_named = has_title or speaks(text, run.end()) or _NAMES_A_PLACE.search(before)
        is_quoted = before.count('"') % 2 == 1
        if any(not _is_plain(word) for word in strangers):
            is_new = not opens or len(written) > 1 or bool(_DOES.match(text, run.end()) or "'s" in run[0])
        elif is_quoted and not is_named:
            is_new = False
        elif len(words) == 1:
            is_new = not is_given(words[0]) if is_named else bool(strangers)
        else:
            pairs = itertools.pairwise(words)
            is_whole = all(any(pair in names.pairs for names in known) for pair in pairs)
            # "The Kettle Basin Market" describes a known place, where "Copper Ridge" makes one up.
            is_anchored = any(not is_common(word) for word in words) and any(map(is_common, words))
            is_anchored |= any(pair in names.pairs for pair in itertools.pairwise(words) for names in known)
            is_new = not is_whole and (bool(strangers) or not is_anchored)
        if is_new:
            yield run[0].removesuffix("'s")


def _is_a_rank(word: str) -> bool:
    return word in TITLES or (is_title(word) and word.lower() not in ("the", "old", "young", "big", "little"))


def _is_plain(word: str) -> bool:
    """An ordinary word, however it is clipped or drawn out."""
    root = word.partition("'")[0]
    return (
        len(root) < 3
        or "n't" in word
        or is_common(root)
        or is_common(f"{root}g")
        or bool(_A_NOISE.search(root))
    )


def _keys(run: str) -> list[str]:
    return list(map(_key, re.findall(_WORD, run)))


def _key(word: str) -> str:
    return fold(word).removesuffix("'s")


_EVERYDAY = Names.of(_SAYINGS, *WEEKDAYS, *MONTHS, *TITLES, *TITLES.values())
