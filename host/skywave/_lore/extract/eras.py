"""Working out when each game or book of a fan's lore is set, since many of its pages give no date at all."""

import re
from collections import defaultdict
from collections.abc import Iterable

from skywave._language.calendar import REAL, Calendar
from skywave._language.sentences import first_sentence
from skywave._language.words import any_of
from skywave._language.years import earliest, latest, years_in
from skywave._lore.extract.fiction import ABOUT_A_WORK, inside_sections, reason_to_exclude
from skywave._lore.extract.kinds import kind_named_by
from skywave._lore.extract.works import NOTE_WORK_FIELDS, WORK_FIELDS, title_words
from skywave._lore.page import Page
from skywave._station.settings.lore_rules import LoreRules

ERA_FIELD = re.compile(rf"{WORK_FIELDS.pattern}|era|period|timeline|season")
# An era is dated when at least two of its pages, and this share, end within so many years of each other.
AGREEMENT = 0.6
ERA_YEARS = 10
_SET_IN = re.compile(r"\b(?:is set|takes place|Set)\b[^.]{0,100}")

Eras = dict[str, int | None]


def family(category: str) -> str:
    """The family of "Saltmarch II characters" is "Saltmarch II". Empty for a category with none."""
    name, _, noun = category.rpartition(" ")
    return name if noun.islower() and kind_named_by(noun) else ""


def _listed(page: Page) -> set[str]:
    field = NOTE_WORK_FIELDS if page.origin == "note" else ERA_FIELD
    return {item for name, value in page.infobox if field.fullmatch(name) for item in value.split(", ")}


def _candidates(page: Page) -> set[str]:
    if page.origin == "note":
        return _listed(page)
    credited = re.findall(any_of(page.works), first_sentence(page.opening))
    return {*_listed(page), *map(family, page.categories), *credited} - {""}


def infer_eras(pages: Iterable[Page], rules: LoreRules, calendar: Calendar = REAL) -> Eras:
    """A work's own page may say when it is set. Otherwise, most of its pages end in its present day."""
    names: set[str] = set()
    stated: dict[str, int] = {}
    endings: list[tuple[set[str], int | None]] = []
    for page in pages:
        if page.origin == "encyclopaedia":
            continue
        excluded = reason_to_exclude(page)
        if excluded == ABOUT_A_WORK:
            names.add(page.title)
            text = " ".join(text for section in page.sections for text in section.paragraphs)
            if years := [year for phrase in _SET_IN.findall(text) for year in years_in(phrase, calendar)]:
                stated[page.title] = years[0]
        elif not excluded and (candidates := _candidates(page)):
            names.update(_listed(page), candidates.intersection(page.works))
            text = " ".join(text for section in inside_sections(page, rules) for text in section.paragraphs)
            endings.append((candidates, latest(*years_in(text, calendar))))
    last_years = defaultdict(list)
    for candidates, year in endings:
        # A page of several eras ends in the last, and says nothing of the others.
        if year is not None and len(own := candidates & names) == 1:
            last_years[own.pop()].append(year)
    by_words = {tuple(title_words(title)): year for title, year in stated.items()}
    return {name: by_words.get(tuple(title_words(name)), _agreed(last_years[name])) for name in sorted(names)}


def _agreed(years: list[int]) -> int | None:
    near = [year for year in years if abs(year - sorted(years)[len(years) // 2]) <= ERA_YEARS][:1000]
    if len(near) < max(2, AGREEMENT * len(years)):
        return None
    return max(set(near), key=lambda year: (near.count(year), year))


def later_eras(eras: Eras) -> Eras:
    """The earliest era goes undated, so that a DJ from before it is not left knowing nothing."""
    first = earliest(*eras.values())
    later = {name: None if year == first else year for name, year in eras.items()}
    return later if any(year is not None for year in later.values()) else {}


def era_years(page: Page, eras: Eras) -> list[int]:
    """Of each era that the page belongs to. Empty unless all of them have one."""
    years = [eras[name] for name in _candidates(page) if name in eras] if eras else []
    return [] if None in years else [year for year in years if year is not None]


def era_year(page: Page, eras: Eras) -> int | None:
    """The year of the earliest era that the page belongs to, if that has one."""
    return earliest(*era_years(page, eras))
