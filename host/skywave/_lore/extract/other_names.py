"""What else a page's subject is called."""

import re
from collections.abc import Iterable

from skywave._language.other_names import name_key, names_given
from skywave._language.sentences import sentences, without_asides
from skywave._lore.extract.kinds import is_overview
from skywave._lore.page import Page, PageSummary

_NAME_FIELD = re.compile(
    r"a\.?k\.?a\.?|also (?:known as|called)|known as|alias(?:es)?|nick ?names?|abbreviations?|abbr|acronym"
    r"|(?:other|alt|alternat(?:iv)?e|full|short|former|real|birth|code|official) ?names?"
)
_NO_NAME = re.compile(r"(?i)none|unknown|various|several|n/?a|no|yes")
_OPENING_SENTENCES = 4


def other_names_in(page: Page, name: str) -> tuple[str, ...]:
    listed = (without_asides(value) for field, value in page.infobox if _NAME_FIELD.fullmatch(field))
    names = [each.strip(" \"“”'") for value in listed for each in re.split(r"[,;/]| or ", value)]
    names += [
        each for text in sentences(page.opening)[:_OPENING_SENTENCES] for each in names_given(text, name)
    ]
    return _besides(name, (each for each in names if not _NO_NAME.fullmatch(each)))


def with_redirects(page: PageSummary, titles: Iterable[str]) -> PageSummary:
    """What leads to a list is an item in it, and "Tam (smith)" is told apart from others who are Tam."""
    if is_overview(page.name):
        return page
    names = _besides(
        page.name, (*page.facts.other_names, *(each for each in titles if not re.search("[(/]", each)))
    )
    return page._replace(facts=page.facts.model_copy(update={"other_names": names}))


def _besides(name: str, others: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for each in others if name_key(each) not in ("", name_key(name))))
