"""Finding the station's [lore] mappings that apply to a page."""

import re
from collections.abc import Iterator
from functools import lru_cache

from skywave._lore.page import Page
from skywave._station.settings.lore_rules import LoreRules, Mapping


@lru_cache(4096)
def _wildcard(pattern: str) -> re.Pattern[str]:
    *parts, last = (re.escape(part) for part in _plain(pattern).removeprefix("category:").split("*"))
    # Atomic groups, so that many stars cannot make it slow.
    middle = "".join(f"(?>.*?{part})" for part in parts[1:])
    return re.compile(f"{parts[0]}{middle}.*{last}" if parts else last)


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def fits(pattern: str, name: str) -> bool:
    """In any letter case, with * for any text."""
    return bool(_wildcard(pattern).fullmatch(_plain(name)))


def infobox_values(page: Page, field: str) -> list[str]:
    """A field's whole value, and each item if it is a list."""
    values = [value for name, value in page.infobox if name == _plain(field.replace("-", " "))]
    return list(dict.fromkeys(item for value in values for item in (value, *re.split(r"\s*[,;]\s*", value))))


def tables(rules: LoreRules, page: Page) -> Iterator[tuple[str, dict[str, Mapping], list[str]]]:
    """Each table's name, its mappings, and the page's names to try them on."""
    yield "pages", rules.pages, [page.title]
    yield "categories", rules.categories, list(page.categories)
    for field, table in rules.infobox.items():
        yield f"infobox.{field}", table, infobox_values(page, field)


def mappings_for(page: Page, rules: LoreRules) -> list[tuple[str, Mapping]]:
    """Each with the name of its table. Where several patterns fit one name, the longest holds."""
    found = []
    for table_name, table, names in tables(rules, page):
        for name in names:
            if fitting := [pattern for pattern in table if fits(pattern, name)]:
                found.append((table_name, table[max(fitting, key=lambda each: len(each.strip("*")))]))
    return found


def year_of_heading(heading: str, rules: LoreRules) -> int | None:
    """A page about several games often has a section named after each."""
    years = (
        mapping.year
        for table in (rules.categories, *rules.infobox.values())
        for pattern, mapping in table.items()
        if mapping.year and _plain(pattern).strip("* ") == _plain(heading).removeprefix("in ")
    )
    return min(years, default=None)
