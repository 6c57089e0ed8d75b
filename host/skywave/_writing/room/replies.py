"""Finding the items in a reply, however it is wrapped, misshapen or cut short."""

import json
import re
from collections.abc import Iterator
from typing import Any

from skywave._records.reply import Reply
from skywave._writing.checks.repair import drop_reasoning
from skywave._writing.room.tables import Item, Table

_LONGEST_REPLY = 40_000
_DECODER = json.JSONDecoder(strict=False)
_LISTED = re.compile(r"(?m)^\s*(?:\d{1,2}[.)]|[-*•]) +(.+)")
_QUOTED = re.compile(r'(?m)(?<=[\[,])\s*"((?:[^"\\\n]|\\.)+)"\s*(?=[,\]])')


def items_in(reply: Reply, table: Table) -> list[Item]:
    text = re.sub(r",(\s*[\]}])", r"\1", drop_reasoning(reply.text)[:_LONGEST_REPLY])
    items = [item for value in _values(text) for item in _items(value, table)]
    if not items and list(table.parts) == ["text"]:
        lines = _LISTED.findall(text)
        lines = lines[: -1 if reply.cut_off else None] or _QUOTED.findall(text)
        items = [{"text": line.replace('\\"', '"')} for line in lines]
    return items[: 2 * table.per_call]


def _values(text: str) -> Iterator[Any]:
    """Each whole object or list. Where the outer one is broken, those inside it are still found."""
    read_to = 0
    for opening in re.finditer(r"[\[{]", text):
        if opening.start() >= read_to:
            try:
                value, read_to = _DECODER.raw_decode(text, opening.start())
            except (ValueError, RecursionError):
                continue
            yield value


def _items(value: Any, table: Table, depth: int = 0) -> Iterator[Item]:
    only = next(iter(table.parts)) if len(table.parts) == 1 else None
    if isinstance(value, str) and only and depth:
        yield {only: value}
    elif isinstance(value, list) and depth < 4:
        for each in value:
            yield from _items(each, table, depth + 1)
    elif isinstance(value, dict) and depth < 4:
        named = {re.sub(r"[\W_]", "", key.lower()): each for key, each in value.items()}
        item = {name: named[key] for name in table.parts if (key := name.replace("_", "")) in named}
        nested = [each for each in value.values() if isinstance(each, list | dict)]
        texts = [each for each in value.values() if isinstance(each, str)]
        if item and not (only and isinstance(item[only], list)):
            yield item
        elif nested:
            yield from _items(nested, table, depth)
        elif only and texts:
            yield {only: max(texts, key=len)}
