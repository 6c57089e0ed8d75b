"""Advice on the [lore] table: mappings worth adding, and mappings that match nothing."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from skywave._lore.extract.eras import ERA_FIELD, family
from skywave._lore.extract.mappings import fits, mappings_for, tables
from skywave._lore.index.index import Index
from skywave._lore.page import Page, PageSummary
from skywave._support.suggest import suggest

MIN_PAGES = 2
MAX_PROPOSALS = 40
CATEGORIES = ("categories",)
_PLACE_FIELD = re.compile(r"location|area|home|residence|headquarters|part of")
_SUSPECT = re.compile(r"(?i)\b(?:unused|removed|deleted|beta|mods?|fanon|fan fiction|staff|merchandise)\b")


class Key(NamedTuple):
    table: tuple[str, ...]
    name: str


class Proposal(NamedTuple):
    key: Key
    setting: str
    value: int | str | bool
    pages: int
    reason: str

    @property
    def toml(self) -> str:
        """A table of its own, so that it can be pasted at the end of any station.toml."""
        path = ".".join(key if re.fullmatch("[a-z]+", key) else _toml(key) for key in self.key.table)
        header = f"[lore.{path}.{_toml(self.key.name)}]"
        return f"{header}  # {self.reason} (pages: {self.pages:,})\n{self.setting} = {_toml(self.value)}"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


class MappingAdvice:
    def __init__(self, index: Index) -> None:
        self._rules = index.station.settings.lore
        self._eras = index.eras
        listing = index.pages.listing()
        self._places = {each.name: each.facts.region for each in listing if each.facts.kind == "place"}
        self._without_year: Counter[Key] = Counter()
        self._without_region: Counter[Key] = Counter()
        self._categories: Counter[str] = Counter()
        self._names_seen: dict[str, set[str]] = defaultdict(set)
        for listed in listing:
            page = index.pages.page(listed.key)
            for table_name, _, names in tables(self._rules, page):
                self._names_seen[table_name].update(names)
            if not listed.facts.excluded:
                self._add(page, listed)

    def _add(self, page: Page, listed: PageSummary) -> None:
        def keys(field: re.Pattern[str]) -> set[Key]:
            fields = ((name, value) for name, value in page.infobox if field.fullmatch(name))
            values = {Key(("infobox", name), item) for name, value in fields for item in value.split(", ")}
            return values | {Key(CATEGORIES, family(category)) for category in page.categories}

        self._categories.update(page.categories)
        if not any(mapping.year for _, mapping in mappings_for(page, self._rules)):
            self._without_year.update(key for key in keys(ERA_FIELD) if self._eras.get(key.name))
        if not listed.facts.region:
            places = (key for key in keys(_PLACE_FIELD) if key.name in self._places)
            self._without_region.update(key for key in places if key.name not in self._eras)

    def proposals(self) -> list[Proposal]:
        found = {each.key: each for each in (*self._exclusions(), *self._regions(), *self._years())}
        fresh = (each for key, each in found.items() if key.name not in self._table(key))
        return sorted(fresh, key=lambda each: (each.setting != "year", -each.pages, each.key))[:MAX_PROPOSALS]

    def _table(self, key: Key) -> set[str]:
        is_categories = key.table == CATEGORIES
        return set(self._rules.categories if is_categories else self._rules.infobox.get(key.table[1], ()))

    def _years(self) -> Iterator[Proposal]:
        for key, pages in self._without_year.items():
            year = self._eras[key.name] or 0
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

    def unmatched(self) -> Iterator[str]:
        for table_name, table, _ in tables(self._rules, Page(key="", fingerprint="", title="", sections=())):
            names = sorted(self._names_seen[table_name])
            for pattern in table:
                if not any(fits(pattern, name) for name in names):
                    advice = suggest(pattern, names)
                    fix = advice if advice.startswith("Did") else "Check its spelling."
                    yield f'In [lore.{table_name}], "{pattern}" matches no page. {fix}'
