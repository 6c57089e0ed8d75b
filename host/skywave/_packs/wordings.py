"""Named lists of wordings, which may call on each other: the phrases and the frames."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from skywave._language.grammar import parse, placeholders_in

Wordings = Mapping[str, tuple[str, ...]]
MOST_CHARACTERS = 20_000


def flattened(table: Any) -> Any:
    """TOML's nested tables, by dotted name."""

    def walk(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            name = prefix + key.strip().lower()
            yield from walk(value, f"{name}.") if isinstance(value, dict) else [(name, value)]

    return dict(walk(table, "")) if isinstance(table, dict) else table


@lru_cache(maxsize=32768)
def names_in(text: str) -> frozenset[str]:
    return frozenset(placeholders_in(parse(text)))


def innermost_first(lists: Wordings) -> list[str]:
    """Raises ValueError for a list that calls on itself, or that would run on for pages."""
    calls = {
        name: {each for text in texts for each in names_in(text)} & lists.keys()
        for name, texts in lists.items()
    }
    try:
        order = list(TopologicalSorter(calls).static_order())
    except CycleError as error:
        raise ValueError(f"{{{error.args[1][0]}}} calls on itself.") from None
    longest: dict[str, int] = {}
    for name in order:
        longest[name] = max(
            (
                len(text) + sum(longest.get(each, 0) for each in placeholders_in(parse(text)))
                for text in lists[name]
            ),
            default=0,
        )
        if longest[name] > MOST_CHARACTERS:
            raise ValueError(f"{{{name}}} can run to over {MOST_CHARACTERS:,} characters.")
    return order


def usable(lists: Wordings, has_value: Callable[[str], bool]) -> dict[str, tuple[str, ...]]:
    """Without the wordings that need a value which there is not, or a list with nothing left in it."""
    kept: dict[str, tuple[str, ...]] = {}
    for name in innermost_first(lists):
        kept[name] = tuple(
            text
            for text in lists[name]
            if all(kept.get(each) if "." in each else has_value(each) for each in names_in(text))
        )
    return kept
