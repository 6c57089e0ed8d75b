"""The titles of the games, books and films that lore is about. Nobody inside the fiction knows them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from skywave._language.words import any_of
from skywave._lore.page import Page

WORK_FIELDS = re.compile(r"games?\d?|appear(?:s|s in|ances?)|(?:first|last) appearance|debut|dlc|expansion")
# In a note, "appearance" is what somebody looks like.
NOTE_WORK_FIELDS = re.compile(r"games?\d?|appears in|appearances|(?:first|last) appearance|dlc|expansion")
# Ships are in italics too, but things happen "aboard the" ship and "in" the game.
_IN_ITALICS = re.compile(
    r"(?:\b(?:[Ii]n|[Dd]uring|(?:events|time|end|start) of|add-on|expansion|DLC|novel|film|game) |^=+ ?)"
    r"((?:''[A-Z](?:[^'\n]|'(?!')){1,60}''(?:,? and |, | or )?)+)",
    re.MULTILINE,
)
_SEQUEL = r"(?: \d{1,2}\b| [IVX]+\b| series| universe|:(?: [A-Z][\w']+)+)"
_TITLE = r"[A-Z][\w']*(?::? (?:[A-Z][\w']*|\d{1,2}\b)){0,5}"
_CALLED_A_GAME = re.compile(
    rf"\b(?:video game|DLC|add-on) [*_]*({_TITLE})"
    rf"|\b[Tt]he [*_]*({_TITLE})[*_]* (?:(?:series of )?video games?|game series|DLC|add-on)\b"
)
# Only a game has such a category as "Saltmarch II quests".
_FILED_BY_GAME = re.compile(
    r"(?i)(.{3,60}?) (?:(?:mentioned[ -]only|playable|non-player|unused) \w+|cut content|achievements|perks"
    r"|add-ons|side quests)"
)
_MARKDOWN_ITALICS = re.compile(r"(?<![\w*])([*_])([^*_\n]{2,60})\1(?![\w*])")
_NUMBERED = re.compile(r"(.+?) (?:\d{1,2}|[IVX]+)")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


def cited_works(wikitext: str, listed: Iterable[str], wiki_name: str) -> tuple[str, ...]:
    """`listed` are the infobox's lists of appearances."""
    works = {title for run in _IN_ITALICS.findall(wikitext) for title in run.split("''")[1::2]}
    # A one-word title, such as a province that gave a game its name, is a work only where it is in italics.
    works |= {title for value in listed for title in value.split(", ") if re.search(r"[ \d]", title)}
    if series := re.sub(r"(?i)^the | ?wikia?$", "", wiki_name):
        sequel = rf"\b{re.escape(series)}{_SEQUEL}"
        works.update(re.findall(sequel, wikitext))
    return tuple(sorted(title.strip(" ,.") for title in works))[:100]


def works_in_note(markdown: str, listed: Iterable[str]) -> tuple[str, ...]:
    """As they are listed, which may be as "saltmarch-2". A note's own world has books in italics too."""
    works = {title for value in listed for title in value.split(", ")}
    works |= {before or after for before, after in _CALLED_A_GAME.findall(markdown)}
    in_italics = cited_works(_MARKDOWN_ITALICS.sub(r"''\2''", markdown), (), "")
    return tuple(sorted(works | {title for title in in_italics if works or _NUMBERED.fullmatch(title)}))[:100]


def works_filed_under(page: Page) -> set[str]:
    return {found[1] for category in page.categories if (found := _FILED_BY_GAME.fullmatch(category))}


def title_words(title: str) -> list[str]:
    """The same for "Saltmarch II" and "saltmarch-2"."""
    words = re.findall(r"[^\W\d_]+|\d+", title.lower())
    return [str(_ROMAN.index(word) + 1) if n and word in _ROMAN else word for n, word in enumerate(words)]


@lru_cache(256)
def _spellings(titles: tuple[str, ...]) -> re.Pattern[str]:
    forms = set()
    for words in filter(None, map(title_words, titles)):
        numerals = {str(number): f"(?:{number}|{roman})" for number, roman in enumerate(_ROMAN, 1)}
        whole = r"[\s:'’–-]{0,3}".join(numerals.get(word, word) for word in words)
        # One word alone may be the province that gave a game its name.
        forms.add(f"(?i:{whole})" if len(words) > 1 else f"(?i:{whole})(?:{_SEQUEL}| games| franchise)")
        if len(words) > 1 and words[-1].isdigit():
            forms.add(f"(?i:{' '.join(words[:-1])}){_SEQUEL}")
    either = "|".join(sorted(forms, key=lambda form: (-len(form), form))) or "(?!)"
    return re.compile(rf"\b(?=[A-Z])(?:{either})(?!\w)")


def as_spelled(titles: tuple[str, ...], text: str) -> set[str]:
    """The titles, and their sequels, as the text has them."""
    found = set(_spellings(titles).findall(text)) if titles else set()
    for title in titles:
        # "Tam appears in Saltmarch" is about the game, whatever else has that name.
        cue = rf"\b(?:(?:appear\w*|featured|introduced|playable) in|events of) ((?i:{re.escape(title)}))\b"
        found.update(each for each in re.findall(cue, text) if each[0].isupper())
    return found


def without_credit(sentence: str, works: Iterable[str]) -> str:
    """Makes "Tam is a smith" of "Tam is a smith who appears in Saltmarch II"."""
    work = rf"(?:(?:the|its) (?:[\w-]+ ){{0,3}}?)?{any_of(works)}(?: (?:add-on|expansion|DLC|series))?"
    verb = (
        r"(?:(?:who|that|which|and) )?(?:(?:is|was|only|first) )*"
        r"(?:appear\w*|featured|mentioned|introduced|found|seen) "
    )
    return re.sub(rf",? (?:{verb})?in {work}(?:(?:,? and|,)? {work})*(?=\.$| in \d)", "", sentence)
