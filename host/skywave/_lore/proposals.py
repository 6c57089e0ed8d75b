"""Advice on the [lore] table: mappings worth adding, and mappings that match nothing."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from skywave._lore.calendar_advice import CalendarAdvice
from skywave._lore.extract.eras import ERA_FIELD, family
from skywave._lore.extract.mappings import fits, is_secret, mappings_for, tables
from skywave._lore.extract.works import NOTE_WORK_FIELDS
from skywave._lore.index.index import Index
from skywave._lore.page import Page, PageSummary, Section
from skywave._support.suggest import suggest

MIN_PAGES = 2
MAX_PROPOSALS = 40
CATEGORIES = ("categories",)
_PLACE_FIELD = re.compile(r"location|area|home|residence|headquarters|part of")
_SUSPECT = re.compile(r"(?i)\b(?:unused|removed|deleted|beta|mods?|fanon|fan fiction|staff|merchandise)\b")
_TABLE_BUSINESS = re.compile(r"(?i)(?<![a-z])(?:sessions?|journals?|rules|srd|mechanics|prep|daily notes)\b")
_PRIVATE = re.compile(
    r"(?i)(?<![a-z])(?:secrets?|spoilers?|private|hidden (?:info\w*|truths?)|[dg]m)(?![a-z])"
)


class Key(NamedTuple):
    table: tuple[str, ...]
    name: str


class Proposal(NamedTuple):
    key: Key
    setting: str
    value: int | str | bool | None
    """None where only the owner can say."""
    pages: int
    reason: str

    @property
    def toml(self) -> str:
        """A table of its own, so that it can be pasted at the end of any station.toml."""
        path = ".".join(key if re.fullmatch("[a-z]+", key) else _toml(key) for key in self.key.table)
        header = f"[lore.{path}.{_toml(self.key.name)}]"
        line = f"# {self.setting} =" if self.value is None else f"{self.setting} = {_toml(self.value)}"
        return f"{header}  # {self.reason} (pages: {self.pages:,})\n{line}"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _section_names(sections: Iterable[Section]) -> set[str]:
    return {name for each in sections for name in (*each.headings, *each.callouts)}


class MappingAdvice:
    def __init__(self, index: Index) -> None:
        self._rules = index.station.settings.lore
        self._eras = index.eras
        self._calendar = index.station.calendar
        self.calendar_advice = CalendarAdvice(self._calendar)
        listing = index.pages.listing()
        self._places = {each.name: each.facts.region for each in listing if each.facts.kind == "place"}
        self._without_year: Counter[Key] = Counter()
        self._without_region: Counter[Key] = Counter()
        self._categories: Counter[str] = Counter()
        self._games: Counter[Key] = Counter()
        self._private: Counter[Key] = Counter()
        self._folders: Counter[str] = Counter()
        self._names_seen: dict[str, set[str]] = defaultdict(set)
        for listed in listing:
            page = index.pages.page(listed.key)
            self.calendar_advice.add(page)
            for table_name, _, names in tables(self._rules, page):
                self._names_seen[table_name].update(names)
            self._names_seen["sections"].update(_section_names(page.sections))
            if not listed.facts.excluded:
                self._add(page, listed)
                if page.origin == "note":
                    self._add_note(page, listed)

    def _add_note(self, page: Page, listed: PageSummary) -> None:
        self._folders.update(set(page.folders))
        fields = ((name, value) for name, value in page.infobox if NOTE_WORK_FIELDS.fullmatch(name))
        games = ((name, game) for name, value in fields for game in value.split(", "))
        if page.stated.year is None and "year" not in page.years_written:
            self._games.update({Key(("infobox", name), game) for name, game in games})
        if not listed.facts.secret:
            sections = _section_names(each for each in page.sections if not is_secret(each, self._rules))
            named = {"sections": sections, "folders": page.folders, "categories": page.categories}
            keys = {Key((table,), name) for table, names in named.items() for name in names}
            self._private.update(key for key in keys if _PRIVATE.search(key.name))

    def _add(self, page: Page, listed: PageSummary) -> None:
        def keys(field: re.Pattern[str]) -> set[Key]:
            fields = ((name, value) for name, value in page.infobox if field.fullmatch(name))
            values = {Key(("infobox", name), item) for name, value in fields for item in value.split(", ")}
            return values | {Key(CATEGORIES, family(category)) for category in page.categories}

        self._categories.update(page.categories)
        if not any(mapping.year is not None for _, mapping in mappings_for(page, self._rules)):
            self._without_year.update(key for key in keys(ERA_FIELD) if self._eras.get(key.name) is not None)
        if not listed.facts.region:
            places = (key for key in keys(_PLACE_FIELD) if key.name in self._places)
            self._without_region.update(key for key in places if key.name not in self._eras)

    def proposals(self) -> list[Proposal]:
        found = {
            each.key: each
            for each in chain(self._exclusions(), self._secrets(), self._regions(), self._years())
        }
        fresh = (each for key, each in found.items() if not self._is_mapped(key))
        return sorted(fresh, key=lambda each: (each.setting != "year", -each.pages, each.key))[:MAX_PROPOSALS]

    def _is_mapped(self, key: Key) -> bool:
        rules, (table, *field) = self._rules, key.table
        patterns = rules.infobox.get(field[0], ()) if field else getattr(rules, table)
        return key.name in patterns or (
            table != "categories" and any(fits(each, key.name) for each in patterns)
        )

    def _secrets(self) -> Iterator[Proposal]:
        for key, pages in self._private.items():
            yield Proposal(key, "secret", True, pages, "it sounds secret")

    def _years(self) -> Iterator[Proposal]:
        for key, pages in self._games.items():
            yield Proposal(key, "year", None, pages, f"fill in the year in which {key.name} is set")
        for key, pages in self._without_year.items():
            year = self._calendar.as_typed(self._eras[key.name] or 0)
            for spelled, count in self._spellings(key, pages):
                yield Proposal(spelled, "year", year, count, f"{key.name} seems to be set then")

    def _regions(self) -> Iterator[Proposal]:
        for key, pages in self._without_region.items():
            within = self._places[key.name]
            region = within or (key.name if key.table == CATEGORIES else None)
            if region and pages >= MIN_PAGES:
                reason = f"{key.name} is a place{' there' if within else ''}"
                for spelled, count in self._spellings(key, pages):
                    yield Proposal(spelled, "region", region, count, reason)

    def _spellings(self, key: Key, pages: int) -> list[tuple[Key, int]]:
        """A family is "Saltmarch *", unless that would take in "Saltmarch II characters" too."""
        if key.table != CATEGORIES:
            return [(key, pages)]
        matched = [name for name in self._categories if fits(f"{key.name} *", name)]
        own = [name for name in matched if family(name) == key.name]
        if any(family(name) for name in matched if name not in own):
            return [(Key(CATEGORIES, name), self._categories[name]) for name in own]
        return [(Key(CATEGORIES, f"{key.name} *"), pages)]

    def _exclusions(self) -> Iterator[Proposal]:
        for name, pages in self._categories.items():
            if _SUSPECT.search(name):
                yield Proposal(Key(CATEGORIES, name), "exclude", True, pages, "it sounds outside the fiction")
        for name, pages in self._folders.items():
            if _SUSPECT.search(name) or _TABLE_BUSINESS.search(name):
                yield Proposal(
                    Key(("folders",), name), "exclude", True, pages, "it sounds outside the fiction"
                )

    def unmatched(self) -> Iterator[str]:
        of_pages = tables(self._rules, Page(key="", fingerprint="", title="", sections=()))
        by_name = {name: table for name, table, _ in of_pages} | {"sections": self._rules.sections}
        for table_name, table in by_name.items():
            names = sorted(self._names_seen[table_name])
            for pattern in table:
                if not any(fits(pattern, name) for name in names):
                    fix = suggest(pattern, names, "Check its spelling.")
                    yield f'In [lore.{table_name}], "{pattern}" matches no page. {fix}'
