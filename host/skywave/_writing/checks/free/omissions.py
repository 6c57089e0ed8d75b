"""What a free script leaves out of its notes. A retelling keeps many of each sentence's own words."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from skywave._language.mood import mood_of
from skywave._language.numbers import numbers_in
from skywave._language.sentences import sentences
from skywave._language.words import base_forms, word_set
from skywave._records.brief import Brief
from skywave._writing.checks.free.phrases import lines_of

# Every sentence of these is a development, however short: "There was a mop in it."
EVENTFUL = ("story", "news", "gossip", "alert")
LEAST_OF_AN_EVENT = 0.4
LONGEST_GAP = 3
# Other notes have remarks, patter and a wiki's prose, which may be put in quite other words.
LEAST_OF_A_REMARK = 0.15
FEWEST_WORDS_OF_A_REMARK = 4
# "One" and "two" are too often mere words.
SMALLEST_COUNT = 3
STEM_LETTERS = 5

_EMPTY = word_set("""
    about after again ago all also and another any anybody anyone anything are back been before being both but
    came can come could deal did does done down each even ever every everybody everyone far few for from get
    gets give goes going gone good got had has have her here him his how however into its just know last let
    like little made make many may more most much must never next nobody none nor not nothing now off once one
    only other our out over own put said same say says she should since some somebody someone something still
    such take tell than that the their them then there these they thing this those though through time told
    too two until very want was way well went were what when where whether which while who whose why will with
    without would yet you your
""")
# A story may tell of its own telling, and a DJ need not.
_OF_THE_TELLING = word_set("""
    according adds apparently expected follow follows further hear heard known meantime meanwhile news report
    reported reports rumour seems story talk thought turned word
""")
FULL_NAME = re.compile(r"\b[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})+")
_OF_A_DEATH = re.compile(
    r"(?i)\b(?:di(?:ed|es)|dead|death|killed|lost|gone|passed|buri\w+|life|lives|late)\b"
)


def omissions(text: str, brief: Brief) -> Iterator[str]:
    """The sentences of the notes that it does not tell."""
    said = set("".join([line.spaced for line in lines_of(text)]).split())
    has_a_loss = brief.kind in EVENTFUL and mood_of(" ".join(brief.facts)) == "loss"
    for sentence in (each for fact in brief.facts for each in sentences(fact)):
        kept = [word in said or any(is_form_of(each, word) for each in said) for word in own_words(sentence)]
        if brief.kind in EVENTFUL:
            gaps = (len(list(run)) for is_kept, run in groupby(kept) if not is_kept)
            is_lost = sum(kept) < LEAST_OF_AN_EVENT * len(kept) or max(gaps, default=0) > LONGEST_GAP
            is_lost = (
                is_lost or _loses_its_point(sentence, text) or (has_a_loss and _drops_a_death(sentence, text))
            )
        else:
            is_lost = len(kept) >= FEWEST_WORDS_OF_A_REMARK and sum(kept) < LEAST_OF_A_REMARK * len(kept)
        if is_lost:
            yield sentence


def _loses_its_point(sentence: str, text: str) -> bool:
    """A name or a count may be one word of many, and still be the news."""
    if any(not any(part in text for part in name.split()) for name in FULL_NAME.findall(sentence)):
        return True
    counts = {number for number in numbers_in(sentence) if number >= SMALLEST_COUNT}
    return bool(counts and counts - numbers_in(text))


def _drops_a_death(sentence: str, text: str) -> bool:
    return mood_of(sentence) == "loss" and mood_of(text) != "loss" and not _OF_A_DEATH.search(text)


@lru_cache(maxsize=64)
def own_words(sentence: str) -> tuple[str, ...]:
    """Not its names: a script can drop in every name and tell nothing."""
    words = re.findall(r"(?<![\w'])[a-z]{3,}(?![\w'])", sentence)
    return tuple(word for word in dict.fromkeys(words) if word not in _EMPTY and word not in _OF_THE_TELLING)


def is_form_of(one: str, other: str) -> bool:
    """Forms share a first letter, which spares the dictionary most words."""
    return one[0] == other[0] and not _stems(one).isdisjoint(_stems(other))


@lru_cache(maxsize=16384)
def _stems(word: str) -> frozenset[str]:
    word = word.partition("'")[0]
    forms = (*base_forms(word), re.sub(r"(?<=...)(?:e?s|ed|ing|e|ly)$", "", word))
    return frozenset(form[:STEM_LETTERS] for form in forms)
