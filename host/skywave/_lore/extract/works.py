"""The titles of the games, books and films that a fan wiki is about. Nobody inside the fiction knows them."""

import re
from collections.abc import Iterable

from skywave._language.words import any_of

WORK_FIELDS = re.compile(r"games?\d?|appear(?:s|s in|ances?)|(?:first|last) appearance|debut|dlc|expansion")
# Ships are in italics too, but things happen "aboard the" ship and "in" the game.
_IN_ITALICS = re.compile(
    r"(?:\b(?:[Ii]n|[Dd]uring|(?:events|time|end|start) of|add-on|expansion|DLC|novel|film|game) |^=+ ?)"
    r"((?:''[A-Z](?:[^'\n]|'(?!')){1,60}''(?:,? and |, | or )?)+)",
    re.MULTILINE,
)


def cited_works(wikitext: str, listed: Iterable[str], wiki_name: str) -> tuple[str, ...]:
    """`listed` are the infobox's lists of appearances."""
    works = {title for run in _IN_ITALICS.findall(wikitext) for title in run.split("''")[1::2]}
    # A one-word title, such as a province that gave a game its name, is a work only where it is in italics.
    works |= {title for value in listed for title in value.split(", ") if re.search(r"[ \d]", title)}
    if series := re.sub(r"(?i)^the | ?wikia?$", "", wiki_name):
        sequel = rf"\b{re.escape(series)}(?: \d{{1,2}}\b| [IVX]+\b| series| universe|:(?: [A-Z][\w']+)+)"
        works.update(re.findall(sequel, wikitext))
    return tuple(sorted(title.strip(" ,.") for title in works))[:100]


def without_credit(sentence: str, works: Iterable[str]) -> str:
    """Makes "Tam is a smith" of "Tam is a smith who appears in Saltmarch II"."""
    work = rf"(?:(?:the|its) (?:[\w-]+ ){{0,3}}?)?{any_of(works)}(?: (?:add-on|expansion|DLC|series))?"
    verb = (
        r"(?:(?:who|that|which|and) )?(?:(?:is|was|only|first) )*"
        r"(?:appear\w*|featured|mentioned|introduced|found|seen) "
    )
    return re.sub(rf",? (?:{verb})?in {work}(?:(?:,? and|,)? {work})*(?=\.$| in \d)", "", sentence)
