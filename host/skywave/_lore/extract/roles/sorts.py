"""Sorts of beast and of object, which are spoken of as "a marsh cat" and "a flare gun"."""

import re

from skywave._language.names import bare
from skywave._lore.extract.roles import nouns
from skywave._lore.extract.roles.description import Description, singular, words_of
from skywave._lore.extract.roles.neighbours import Finding

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")
_SORT = frozenset(("species", "kind", "type", "breed", "variety", "form", "class", "model"))
_THINKS = re.compile(
    r"(?i)(?<!non-)(?<!non )(?<!semi-)\b(?:sentient|sapient)\b"
    r"|\btheir (?:\w+ )?(?:culture|language|society|civili[sz]ation|government)"
    r"|\b(?:once|former|were) humans?\b"
)
_UNIQUE_FIELD = re.compile(r"(?:is )?unique|rarity")
_UNIQUE = re.compile(r"(?i)^(?:yes|true|unique|legendary|arti?efact|artifact)")
_COMMON = re.compile(r"(?i)^(?:no|false|common|uncommon)")


def as_sort(about: Description) -> Finding | None:
    """None if it is neither a beast nor an object."""
    last_word = set(words_of(about.name)[-1:])
    filed_beast = about.filed_as(nouns.BEAST, noun=True)
    if reason := filed_beast or about.defined_as(nouns.BEAST, noun=True):
        unfit = about.defined_as(nouns.NO_BEAST) or about.filed_as(nouns.NO_BEAST)
        if unfit or _THINKS.search(about.lead):
            return None, f"not a wild beast: {unfit or 'it may think and speak'}"
        return ("creature", reason) if _is_a_sort(about) else (None, "may be one beast, not a kind of beast")
    goods = nouns.PORTABLE | nouns.GOODS
    if not (reason := about.defined_as(goods, noun=True) or about.filed_as(goods, noun=True)):
        return None
    unfit = about.field_says(_UNIQUE_FIELD, _UNIQUE) or about.defined_as(nouns.NO_THING)
    if unfit := unfit or about.filed_as(nouns.NO_THING):
        return None, f"not an everyday object: {unfit}"
    is_countable = last_word & nouns.PORTABLE or _is_counted(about)
    if not is_countable or last_word & nouns.UNCOUNTED or not _is_a_sort(about):
        return None, "may not be a kind of object that can be counted"
    return "thing", reason


def common_noun(about: Description) -> str:
    """In the singular, and in lower case if the page ever has it so. Empty if it cannot follow "a"."""
    name = bare(about.name)
    if not _PLAIN_NAME.fullmatch(name) or re.search(r"[A-Z]{2}|\b(?:of|the|and|[A-Z])\b", name):
        return ""
    if singular(name.lower()) != name.lower():
        one = name[: len(singular(name.lower()))] if not name.endswith("ies") else f"{name[:-3]}y"
        # Boots and goggles have no singular that means the same.
        if not re.search(rf"(?i)\b{re.escape(one)}\b", about.text) and not about.filed_as(nouns.BEAST):
            return ""
        name = one
    spellings = re.findall(rf"(?<=[a-z,] )(?i:{re.escape(name)})(?=(?:e?s)?\b)", about.text)
    return min(spellings, key=lambda each: sum(map(str.isupper, each)), default=name)


def _is_counted(about: Description) -> bool:
    name = re.escape(singular(bare(about.name).lower()))
    return bool(
        re.search(
            rf"(?i)\b(?:(?:an?|each|every) {name}(?= (?:is|was|can|has|will)\b|[.,])|{name}e?s)\b", about.text
        )
    )


def _is_a_sort(about: Description) -> bool:
    if not (noun := common_noun(about)):
        return False
    return bool(
        noun[0].islower()
        or about.definition.verb in ("are", "were")
        or about.defined_as(_SORT, noun=True)
        or about.field_says(_UNIQUE_FIELD, _COMMON)
        or _is_counted(about)
    )
