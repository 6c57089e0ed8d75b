"""Proper names: how they are shortened, and finding those that nobody gave."""

import re
from collections.abc import Set
from functools import cache

from skywave._language.numbers import terms
from skywave._language.sentences import ends_in_title, one_line
from skywave._language.words import fold, is_common, noun_forms

# Capitalised in the middle of a sentence, or able to stand before "says", without naming anyone.
_ORDINARY_WORDS = """
    i i'm i'll i've i'd ok okay dj fm am pm tv mr mrs ms miss dr sir madam god lord mother nature earth
    sun moon a an the and or but of in on at to for with from by good morning afternoon evening night
    day today tonight tomorrow hello welcome happy radio station news weather time music song folks
    friends listeners everyone everybody someone somebody anyone anybody nobody none one he she they we
    you it this that there here who what which some others another people neighbours neighbors locals
    word rumour rumor gossip talk legend history story tradition sources reports witnesses officials
    experts north south east west spring summer autumn fall winter let where how when why so also then
    now many most all each both well nothing something everything that'll whoever enough having being
    science experience just already still once never often seldom last first next much more little as if
"""
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_REPORTING = re.compile(
    r" (?:says|said|told|tells|claims|swears|swore|reckons|insists|announced|reported|admits)\b"
)
_RANK = re.compile(
    r"doc|doctor|dr\.?|mrs?\.?|miss|ms\.?|mister|captain|sergeant|general|colonel|major|admiral|mayor|sheriff"
    r"|judge|professor",
    re.IGNORECASE,
)
_TITLE = re.compile(
    rf"(?:{_RANK.pattern}|old|young|big|little|king|queen|prince|princess|lord|lady|sir|dame|mother|father"
    r"|brother|sister|aunt|auntie|uncle|granny|grandma|grandpa|elder|chief|saint|the)\b",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"^the\s+", re.IGNORECASE)
_PICTOGRAPHS = re.compile("[\u200d\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff]")
_QUALIFIER = re.compile(r"(?<=\S)\s*\([^()]*\)$")
_LAND = r"kingdom|realm|empire|duchy|county|province|region|territory|territories|wasteland|wastes|desert"
_LAND_WORDS = re.compile(rf"^(?:{_LAND}) of (?:the )?| (?:{_LAND})$")


def _plain_region(region: str) -> str:
    return " ".join(re.split(r"[\s_-]+", region.casefold())).removeprefix("the ")


def region_key(region: str) -> str:
    """It is "red fen" for "the Red Fen", "red-fen", "Red Fen Territory" and "Kingdom of the Red Fen"."""
    return _LAND_WORDS.sub("", _plain_region(region), 1)


def is_same_region(one: str, other: str) -> bool:
    """The name "Red Fen" may be short for "Red Fen Territory", but "Red Desert" is not "Red County"."""
    return _plain_region(one) in (_plain_region(other), region_key(other)) or (
        region_key(one) == _plain_region(other)
    )


def plain_name(text: str) -> str:
    return one_line(_PICTOGRAPHS.sub("", text))


def bare(name: str) -> str:
    return _ARTICLE.sub("", name)


def without_qualifier(title: str) -> str:
    """Without what a wiki adds to keep pages apart: "Tam (smith)" is Tam."""
    return _QUALIFIER.sub("", title)


def name_forms(name: str) -> tuple[str, ...]:
    """The name, and those of its words that could stand for it."""
    words = [word for word in bare(name).split() if len(word) > 3 and word.isalpha() and word[0].isupper()]
    return tuple(dict.fromkeys((bare(name), *words)))


def first_name(name: str) -> str | None:
    """There is one in "Ada Quill", and none in "Old Quill"."""
    words = name.split()
    return words[0] if len(words) == 2 and not _TITLE.match(words[0]) else None


def rank_and_surname(name: str) -> str | None:
    words = name.split()
    is_ranked = len(words) == 3 and _RANK.fullmatch(words[0]) and words[1].istitle()
    return f"{words[0]} {words[2]}" if is_ranked else None


def vocabulary(*texts: str) -> set[str]:
    """What `unknown_names` may take as known."""
    return {form for text in texts for term in terms(text) for form in noun_forms(term)}


def unknown_names(text: str, known: Set[str]) -> list[str]:
    """Capitalised words that are not `known`. One that opens a sentence counts only if it speaks."""
    found = []
    is_shouted = sum(map(str.isupper, text)) > sum(map(str.islower, text))
    for word in _WORD.finditer(text):
        name = word[0].removesuffix("'s")
        if not name[0].isupper() or len(name) == 1 or terms(name)[0].isdecimal():
            continue
        forms = {form for part in (fold(name), *terms(name)[:1]) for form in noun_forms(part)}
        if forms & known or forms & _ordinary_words():
            continue
        if name.isupper() and is_shouted:
            continue
        before = text[: word.start()].rstrip(" ")
        opens = before[-1:] in "\"'.!?:;…—(-" and not ends_in_title(before)
        if not opens or (speaks(text, word.end()) and not _is_an_adverb(fold(name))):
            found.append(name)
    return list(dict.fromkeys(found))


def speaks(text: str, position: int) -> bool:
    """Whether what ends there is said to have said something."""
    return bool(_REPORTING.match(text, position))


def is_title(word: str) -> bool:
    return bool(_TITLE.fullmatch(word))


def names_nobody(word: str) -> bool:
    """Of a folded word that often has a capital all the same."""
    return not _ordinary_words().isdisjoint(noun_forms(word)) or _is_an_adverb(word)


def _is_an_adverb(word: str) -> bool:
    """Such as "lately", "happily" or "reliably", but not "Molly"."""
    roots = (word[:-2], f"{word[:-3]}y", f"{word[:-1]}e")
    return word.endswith("ly") and len(word) > 5 and is_common(word) and any(map(is_common, roots))


@cache
def _ordinary_words() -> set[str]:
    return {form for word in _ORDINARY_WORDS.split() for form in noun_forms(word)}
