"""A page's year, region and kind: from front matter, mappings, infobox, categories and text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from skywave._language.calendar import Calendar
from skywave._language.eras import dates_in, replace_dates
from skywave._language.names import bare
from skywave._language.sentences import sentences
from skywave._language.words import any_of
from skywave._language.years import earliest, latest, years_in
from skywave._lore.extract.eras import Eras, era_year
from skywave._lore.extract.fiction import reason_to_exclude
from skywave._lore.extract.kinds import kind_of
from skywave._lore.extract.mappings import mappings_for
from skywave._lore.extract.other_names import other_names_in
from skywave._lore.page import Facts, Page, Section
from skywave._station.settings.lore_rules import LoreRules

_START_FIELD = re.compile(
    r"(?:(?:date|year) (?:of )?)?(?:born|birth|founded|founding|foundation|established|formed|"
    r"formation|built|created|opened|began|begin|start|launch|admittance)"
    r"(?: ?(?:date|year))?|date|year|era|period"
)
_END_FIELD = re.compile(
    r"(?:(?:date|year) (?:of )?)?(?:died|death|dissolved|disbanded|destroyed|abandoned|defunct)"
    r"(?: ?(?:date|year))?"
)
_START_CATEGORY = re.compile(
    r"^\d+ (?:births|events|establishments)|(?:established|founded|Conflicts|Events) in \d+$"
)
_END_CATEGORY = re.compile(r"^\d+(?: BC)? (?:deaths|disestablishments)|disestablished in \d+$")
_BEGAN = r"born|founded|established|formed|built|created|opened|settled|began|took place|fought"
_ENDED = r"died|was killed|was destroyed|(?:was )?(?:dissolved|disbanded)|was abandoned"
_LIFESPAN = re.compile(r"\([^()]*?\b(\d{3,5}) ?[–—-] ?[^()]*?\b(\d{3,5})\)")
_PLACE_FIELD = re.compile(
    r"region|locations?|area|territory|province|country|state|place|home|residence|headquarters|part of"
)

_REAL_ERA = re.compile(r"0*([1-9]\d{0,4}) ?(?:AD|CE)")
_ONWARD_ERA = re.compile(r"0*([1-9]\d{0,4}) ?[AC][A-Z]{1,2}")
UNKNOWN_ERA = "dated in an era that [calendar] lacks"

Value = TypeVar("Value")


def subject_name(page: Page) -> str:
    """The title without what a wiki adds to keep pages apart: "Tam (smith)" and "Tam/History" are Tam."""
    if page.origin == "note":
        return page.title
    return re.sub(r" \([^()]*\)$|/(?:History|Legends|Canon|Lore)$", "", page.title)


def facts_of(
    page: Page,
    inside: Sequence[Section],
    rules: LoreRules,
    regions: Sequence[str],
    eras: Eras,
    calendar: Calendar,
) -> Facts:
    """`inside` is the page's text from inside the fiction; `regions` are those that the station names."""
    matches = mappings_for(page, rules)
    mapped = [mapping for _, mapping in matches]
    by_title = [mapping for table, mapping in matches if table == "pages"]
    stated, name = stated_facts(page, calendar), subject_name(page)
    # An owner who describes a page and gives no year or region means it to have none.
    described = bool(stated.kind or stated.year is not None or stated.region)
    found = _in_fields(page, calendar) if described else _found_in(page, name, inside, regions, calendar)
    verdict = _first(each.exclude for each in by_title)
    if verdict is None:
        verdict = max((each.exclude for each in mapped if each.exclude is not None), default=None)
    # A page that belongs to several eras is known from the earliest.
    mapped_year = earliest(*(each.year for each in mapped))
    if mapped_year is not None:
        derived = latest(mapped_year, _year_in_labels(page, _START_FIELD, _START_CATEGORY, calendar))
    else:
        derived = latest(found.year, era_year(page, eras))
    mapped_regions = [each.region for each in mapped if each.region]
    return Facts(
        kind=stated.kind or _first(each.kind for each in mapped) or kind_of(page, name),
        year=_first((stated.year, *(each.year for each in by_title), derived)),
        until=_first((stated.until, *(each.until for each in mapped), found.until)),
        region=stated.region or _first(mapped_regions) or found.region,
        secret=stated.secret or any(each.secret for each in mapped),
        aliases=page.aliases,
        other_names=other_names_in(page, name),
        excluded="excluded in station.toml"
        if verdict
        else stated.excluded or (reason_to_exclude(page) if verdict is None else ""),
    )


def stated_facts(page: Page, calendar: Calendar) -> Facts:
    """Years with eras are read only now, so that a calendar can be added after the lore."""
    years: dict[str, object] = {}
    for key, written in page.years_written.items():
        try:
            years[key] = calendar.read_year(written)
        except ValueError:
            if onward := (_REAL_ERA if calendar.eras else _ONWARD_ERA).fullmatch(written):
                years[key] = int(onward[1])
            else:  # It may be from any DJ's future.
                years["excluded"] = UNKNOWN_ERA
    return page.stated.model_copy(update=years) if years else page.stated


def _first(values: Iterable[Value | None]) -> Value | None:
    return next((value for value in values if value is not None), None)


def _in_fields(page: Page, calendar: Calendar) -> Facts:
    fields = page.model_copy(update={"categories": ()})
    year = _year_in_labels(fields, _START_FIELD, _START_CATEGORY, calendar)
    return Facts(
        year=_counted(year, calendar), until=_year_in_labels(fields, _END_FIELD, _END_CATEGORY, calendar)
    )


def _counted(year: int | None, calendar: Calendar) -> int | None:
    """With no eras, what came before the year 1 has no date."""
    return year if calendar.eras or (year or 0) > 0 else None


def _found_in(
    page: Page, name: str, inside: Sequence[Section], regions: Sequence[str], calendar: Calendar
) -> Facts:
    early = [each for section in inside[:3] for text in section.paragraphs[:3] for each in sentences(text)]
    first = early[0] if early else ""
    born, died = _lifespan(page.opening[: len(name) + 100], calendar)

    def beginnings() -> Iterator[int | None]:
        yield _year_in_labels(page, _START_FIELD, _START_CATEGORY, calendar)
        yield born
        yield int(name) if calendar.has_plain_years and re.fullmatch(r"[1-9][0-9]{2,4}", name) else None
        yield (
            earliest(*years_in(page.title, calendar))
            if re.search(r"(?:of |in |^|\()\d", page.title)
            else None
        )
        yield _year_when(_BEGAN, name, early, calendar)
        yield earliest(*years_in(first, calendar))
        yield _earliest_year(inside, calendar) if page.origin == "fan wiki" else None

    def endings() -> Iterator[int | None]:
        yield _year_in_labels(page, _END_FIELD, _END_CATEGORY, calendar)
        yield died
        yield _year_when(_ENDED, name, early[1:] + early[:1], calendar)

    # An encyclopaedia files a country under the end of each of its old governments.
    lives_on = page.origin == "encyclopaedia" and " is " in first
    return Facts(
        year=_counted(_first(beginnings()), calendar),
        until=None if lives_on else _first(endings()),
        region=_region(page, name, first, regions),
    )


def _lifespan(opening: str, calendar: Calendar) -> tuple[int | None, int | None]:
    for aside in re.findall(r"\([^()]*[–—-][^()]*\)", opening):
        if len(years := [year for each in dates_in(aside, calendar.eras) for year in each.years]) == 2:
            return years[0], years[1]
    found = _LIFESPAN.search(calendar.without_years(opening))
    return (int(found[1]), int(found[2])) if found else (None, None)


def _earliest_year(inside: Sequence[Section], calendar: Calendar) -> int | None:
    """Only for a page that opens with a date: one that has a date further down may be far older than that."""
    years = [years_in(text, calendar) for section in inside for text in section.paragraphs]
    return min(year for each in years for year in each) if years and years[0] else None


def _year_in_labels(
    page: Page, field: re.Pattern[str], category: re.Pattern[str], calendar: Calendar
) -> int | None:
    values = [value for name, value in page.infobox if field.fullmatch(name)]
    # A year with an era stands in a category's name as a plain one does.
    named = (
        each for each in page.categories if category.search(replace_dates(each, calendar.eras, lambda _: "1"))
    )
    return _first(_year_in_label(text, calendar) for text in (*values, *sorted(named)))


def _year_in_label(text: str, calendar: Calendar) -> int | None:
    """Here a number needs no cue to be a year. One before the era is negative."""
    for dated in dates_in(text, calendar.eras):
        return dated.years[0]
    if match := re.search(r"\b(\d{1,5}) ?(?:BCE?|BBY)\b", text):
        return -int(match[1])
    match = re.search(r"(?<![\d,.])\b([1-9]\d{2,4})s?\b(?!,\d{3}| years)", text)
    return int(match[1]) if match else None


def _year_when(verbs: str, name: str, early: Sequence[str], calendar: Calendar) -> int | None:
    """From a sentence about the page's own subject, such as "The town was founded in 2131"."""
    subject = rf"(?:The )?{re.escape(name)}|It|He|She|They|The \w+"
    about_it = re.compile(
        rf"(?:In [\d_]+, (?i:{subject}) (?:was |were )?(?:{verbs})\b)|(?:(?i:{verbs})|"
        rf"(?:{subject})(?: (?:is|was) an? [\w -]{{1,50}}?,?)? (?:was |were )?(?:{verbs}))\b"
    )
    for sentence in early:
        if match := about_it.match(calendar.without_years(sentence)):
            start = 0 if sentence.startswith("In ") else match.end()
            if years := years_in(sentence[start : match.end() + 60], calendar):
                return years[0]
    return None


def _region(page: Page, name: str, first_sentence: str, regions: Sequence[str]) -> str | None:
    spelled = {bare(region).lower(): region for region in regions}
    pattern = re.compile(any_of(spelled))
    if own := spelled.get(bare(name).lower()):
        return own
    places = " ; ".join(value for field, value in page.infobox if _PLACE_FIELD.fullmatch(field))
    given = next((value.split(",")[0] for field, value in page.infobox if field == "region"), None)
    for text in (places, " ; ".join(page.categories), first_sentence):
        named = set(pattern.findall(text.lower()))
        if named:  # What belongs to several regions is hearsay in none.
            return spelled[named.pop()] if len(named) == 1 else None
        if given and len(given) <= 60 and page.origin == "fan wiki":
            return given
    return None
