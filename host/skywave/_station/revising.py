"""Changing values in the owner's TOML files as a person would: the comments and the layout stay."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, Comment, InlineTable, Table

from skywave._station.reading import tidy_key
from skywave._station.station import SETTINGS_FILE
from skywave._support.files import find_child, read_text, write_atomically

Keys = tuple[str | int, ...]
"""The way to a value: a key for each table, and a number for each list."""

# Below this many keys, a new table is written on one line, as in: "Eel Market" = { role = "place" }
_HEADED_DEPTH = 2


def revised(text: str, changes: Mapping[Keys, Any]) -> str:
    """None takes a key out. Keys are found however the owner spelled them."""
    for keys, value in changes.items():
        document = tomlkit.parse(text)
        _put(document, keys, value)
        text = document.as_string()
    return text


def revise_settings(folder: Path, /, **changes: Any) -> None:
    """A dict holds the changes to that table of station.toml."""
    path = find_child(folder, SETTINGS_FILE)
    write_atomically(path, revised(read_text(path), dict(_by_keys(changes))).encode())


def _by_keys(changes: Mapping[str, Any], keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in changes.items():
        yield from _by_keys(value, (*keys, key)) if isinstance(value, dict) else [((*keys, key), value)]


def without_entry(text: str, key: str, number: int) -> str:
    """Takes out one `[[key]]`. The comments that follow it belong to the next, and stay."""
    document = tomlkit.parse(text)
    entries: Any = document[key]
    following = ""
    if isinstance(entries, AoT):
        lines = reversed(entries[number].as_string().splitlines(keepends=True))
        following = "".join(reversed(list(takewhile(lambda line: line.strip()[:1] in ("", "#"), lines))))
        following = following.lstrip("\n")
    del entries[number]
    if following and number < len(entries):
        entries[number].trivia.indent, following = following + entries[number].trivia.indent, ""
    if not entries:  # An empty list would leave out the pack's entries too.
        del document[key]
    return document.as_string() + following


def _put(table: Any, keys: Keys, value: Any, depth: int = 0) -> None:
    key, inner = _as_spelled(table, keys[0]), keys[1:]
    is_there = isinstance(key, int) or key in table
    if not is_there and value is None:
        return
    if inner:
        if not is_there:
            is_inline = depth >= _HEADED_DEPTH or isinstance(table, InlineTable)
            table[key] = tomlkit.inline_table() if is_inline else tomlkit.table(len(inner) > 2)
        _put(table[key], inner, value, depth + 1)
        if isinstance(table[key], InlineTable) and not table[key]:
            del table[key]
    elif value is None:
        del table[key]
    elif not is_there:
        _add(table, str(key), _item(value))
    elif isinstance(value, list) and isinstance(table[key], Array) and table[key]:
        _bring_into_line(table[key], value)
    else:
        table[key] = _item(value)


def _as_spelled(table: Any, key: str | int) -> str | int:
    if isinstance(key, int) or key in table:
        return key
    return next((each for each in table if tidy_key(each) == tidy_key(key)), key)


def _item(value: Any) -> Any:
    if isinstance(value, str) and "\n" in value:
        return tomlkit.string(value, multiline=True)
    item = tomlkit.item(value)
    return item.multiline(True) if isinstance(item, Array) and len(item) > 1 else item


def _add(table: Any, key: str, item: Any) -> None:
    """Under its commented example, or the last setting. tomlkit would put it below the next table's notes."""
    is_headed = isinstance(table, Table) and not table.is_super_table()
    body = table.value.body if is_headed else table.body if isinstance(table, tomlkit.TOMLDocument) else ()
    own = list(takewhile(lambda pair: not isinstance(pair[1], Table | AoT), body))
    notes = (each for _, each in own if isinstance(each, Comment))
    examples = takewhile(lambda note: not note.trivia.comment.startswith("# ["), notes)
    above = [each for name, each in own if name] + [
        note for note in examples if note.trivia.comment.startswith(f"# {key} =")
    ]
    if above and not isinstance(item, AoT):
        above[-1].trivia.trail = f"\n{tomlkit.key(key).as_string()} = {item.as_string()}\n"
    else:
        table[key] = item


def _bring_into_line(array: Array, wanted: Sequence[Any]) -> None:
    """Line by line, since a list may have comments in it."""
    steps = SequenceMatcher(None, array.unwrap(), wanted, autojunk=False).get_opcodes()
    for step, start, end, first, last in reversed(steps):
        if step != "equal":
            kept = min(end - start, last - first)
            for place in reversed(range(start + kept, end)):
                del array[place]
            for offset, value in enumerate(wanted[first:last]):
                if offset < kept:
                    array[start + offset] = value
                else:
                    array.insert(start + offset, value)
