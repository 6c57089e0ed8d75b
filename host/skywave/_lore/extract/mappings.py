"""Finding the station's [lore] mappings that apply to a page."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from skywave._language.years import earliest
from skywave._lore.page import Page, Section
from skywave._station.settings.lore_rules import LoreRules, Mapping

# Meant for whoever runs the game, unless a mapping says otherwise.
_FOR_THE_GM = re.compile(
    r"(?i)(?:[dg]m|(?:game|dungeon) ?master)(?:['’]?s)?(?:[ _-](?:only|eyes only|notes?|secrets?|info\w*))?"
    r"|.*\([dg]m(?: only)?\)"
)
SECRET_CALLOUTS = ("secret", "secrets", "spoiler", "spoilers")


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


def _nested(category: str, page: Page) -> list[str]:
    """As in Obsidian, the tag "npc/smith" is an "npc" too."""
    parts = category.split("/") if page.origin == "note" else [category]
    return ["/".join(parts[:end]) for end in range(len(parts), 0, -1)]


def tables(rules: LoreRules, page: Page) -> Iterator[tuple[str, dict[str, Mapping], list[str]]]:
    """Each table's name, its mappings, and the page's names to try them on."""
    yield "pages", rules.pages, [page.title]
    yield "categories", rules.categories, [each for name in page.categories for each in _nested(name, page)]
    runs = (page.folders[start:end] for end in range(len(page.folders), 0, -1) for start in range(end))
    yield "folders", rules.folders, ["/".join(run) for run in runs]
    for field, table in rules.infobox.items():
        yield f"infobox.{field}", table, infobox_values(page, field)


def mappings_for(page: Page, rules: LoreRules) -> list[tuple[str, Mapping]]:
    """Each with the name of its table. Where several patterns fit one name, the longest holds."""
    return [(name, each) for name, table, names in tables(rules, page) for each in _fitting(table, names)]


def _fitting(table: dict[str, Mapping], names: Iterable[str]) -> Iterator[Mapping]:
    for name in names:
        if fitting := [pattern for pattern in table if fits(pattern, name)]:
            yield table[max(fitting, key=lambda each: len(each.strip("*")))]


def section_mappings(section: Section, rules: LoreRules) -> list[Mapping]:
    """From the outermost heading in."""
    return list(_fitting(rules.sections, (*section.headings, *section.callouts)))


def is_secret(section: Section, rules: LoreRules) -> bool:
    for name in (*section.headings, *section.callouts):
        mapped = next((each.secret for each in _fitting(rules.sections, [name])), None)
        by_name = _FOR_THE_GM.fullmatch(name) or (name in section.callouts and name in SECRET_CALLOUTS)
        if by_name if mapped is None else mapped:
            return True
    return False


def year_of_heading(heading: str, rules: LoreRules) -> int | None:
    """A page about several games often has a section named after each."""
    years = (
        mapping.year
        for table in (rules.categories, *rules.infobox.values())
        for pattern, mapping in table.items()
        if _plain(pattern).strip("* ") == _plain(heading).removeprefix("in ")
    )
    return earliest(*years)
