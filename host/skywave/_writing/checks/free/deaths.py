"""Whom a text says has died: the notes, the lore or a DJ's life story."""

import re

from skywave._language.mood import mood_of
from skywave._language.names import names_nobody
from skywave._language.sentences import sentences
from skywave._language.words import fold

_A_NAME = r"((?:[A-Z][\w'-]+ ){0,2}[A-Z][\w-]+)"
_DEAD = (
    r"(?:(?:has |had |who )?(?:died|passed away|perished)|(?:is|was found|has been) dead|(?:was|has been"
    r"|were) (?:killed|murdered|slain|executed|hanged|assassinated|buried|laid to rest))\b"
)
_KIN = (
    r"(?:wife|husband|brother|sister|son|daughter|friend|partner|mother|father|uncle|aunt|master|mentor|teacher"
    r"|captain|dog)"
)
_DEATHS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:^|[.!?,;:] |\b(?:and|but|when|after|that|{_KIN}),? )(?:The )?{_A_NAME}"
        rf"(?:,[^,.]{{1,40}},|,)? {_DEAD}",
        rf"\b(?:[Hh]is|[Hh]er|[Mm]y) (?:[a-z]+ ){{1,2}}{_A_NAME} {_DEAD}",
        rf"\b(?:[Ll]ost|[Bb]uried) (?:his|her|their|my) (?:\w+ )?{_KIN},? {_A_NAME}(?!['\w])",
        rf"\b(?:[Tt]he|[Mm]y|[Yy]our|[Hh]is|[Hh]er) late (?:{_KIN},? )?{_A_NAME}(?!['\w])",
        rf"\b(?:death|murder|funeral|grave|assassination|widow) of {_A_NAME}(?!['\w])",
        rf"{_A_NAME}'s (?:death|murder|funeral|grave|assassination|widow)\b",
        rf"\b[Tt]he ((?:[a-z]+ )?[a-z]+)(?: (?:at|of|from) (?:the )?[A-Z][\w' ]{{2,30}}?)? {_DEAD}",
    )
]
# One has only one of these, so the word is as good as a name.
_BEREAVED_OF = re.compile(
    r"\b(?:[Hh]is|[Hh]er|[Ii]ts|[Mm]y) (?:late |old )?"
    rf"(wife|husband|partner|mother|father|master|mentor|maker|creator),?(?: {_A_NAME},?)? {_DEAD}"
)
_LOST_KIN = re.compile(rf"\b(?:[Ll]ost|[Bb]uried) (?:his|her|my) (?:only )?({_KIN})\b")
_UNNAMED = re.compile(
    r"\b(?:[Aa]n?|[Tt]he|[Hh]is|[Hh]er) (?:(?:dead|dying|late) ([a-z]+)"
    rf"|(?:[a-z]+ )??([a-z]+) (?:who )?(?:{_DEAD}|did not (?:survive|come through)))"
)
# What a retelling calls the dead, by the kin that the notes give them.
_SEEN_FROM = {"his daughter": "father", "his son": "father", "her daughter": "mother", "her son": "mother"}
_REMAINS = re.compile(
    rf"\b(?:corpse|remains|skeleton|bones|ghost|tomb|grave|death|murder) of (?:(?:Mr|Mrs|Ms|Dr)\. )?{_A_NAME}"
    r"(?!['\w])"
)


def dead_in(text: str) -> set[str]:
    """Those whom it says have died, by name or as "the water seller"."""
    found = (
        match[1] for sentence in sentences(text) for each in _DEATHS for match in each.finditer(sentence)
    )
    return {name for name in found if not names_nobody(fold(name)) and mood_of(f"{name} died") == "loss"}


def unnamed_dead_in(notes: str) -> set[str]:
    """The words for them, such as "drover"."""
    dead = {found[1] or found[2] for found in _UNNAMED.finditer(notes)} if mood_of(notes) == "loss" else set()
    return dead | {parent for kin, parent in _SEEN_FROM.items() if dead and kin in notes}


def mourned_in(life: str) -> set[str]:
    """Those whom a DJ has lost, by name and as "my husband"."""
    lost = (*_BEREAVED_OF.finditer(life), *_LOST_KIN.finditer(life))
    kin = (found[1] for found in lost if life.count(found[1]) == 1)
    called = {f"{my} {old}{each}" for each in kin for my in ("My", "my") for old in ("", "old ")}
    return called | {name for name in dead_in(life) if name[0].isupper()}


def remains_in(text: str) -> set[str]:
    return {name for name in _REMAINS.findall(text) if not names_nobody(fold(name))}


def tells_of_a_death(text: str) -> bool:
    return bool(re.search(rf"\b{_DEAD}", text))
