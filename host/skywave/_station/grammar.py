"""The small grammar of world material: `[one|another]` alternatives and `{slot}` names."""

import random
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

MAX_DEPTH = 8
_TOKEN = re.compile(r"\{[^{}\[\]|]*\}|[\[\]{}|]|[^\[\]{}|]+")
_ENDS_IN_A = re.compile(r"(?:^|\s)[Aa] \*?$")
_TAKES_AN = re.compile(r"\*?(?!uni|us[eu]|eu|ewe|one\b|once|uk)(?:[aeiou]|hour|honest|heir)", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?]\s+\*?$")


@dataclass(frozen=True)
class Slot:
    name: str
    before_word: bool
    """A lower-case word follows, so there is room for a phrase between commas."""


@dataclass(frozen=True)
class Choice:
    options: tuple["Template", ...]
    salt: int


Template = tuple[str | Slot | Choice, ...]


def salt_of(*parts: object) -> int:
    """A hash that is the same in every process."""
    return zlib.crc32("\0".join(map(str, parts)).encode(errors="replace"))


def mix(salt: int, number: int) -> int:
    value = (salt * 0x9E3779B97F4A7C15 + number * 0xC2B2AE3D27D4EB4F + 1) % 2**64
    value = (value ^ value >> 31) * 0xBF58476D1CE4E5B9 % 2**64
    return (value ^ value >> 29) >> 8


def deal(size: int, turn: int, salt: int) -> int:
    """The card for a turn. Each comes once a round, and in about the same place, so never twice running."""
    round_number, position = divmod(turn, size)
    width = min(6, (size + 1) // 2)
    start = position - position % width
    shift = mix(salt + start, round_number)
    return _shuffled(size, salt)[start + (position + shift) % min(width, size - start)]


@lru_cache(maxsize=2048)
def _shuffled(size: int, salt: int) -> list[int]:
    return random.Random(salt).sample(range(size), size)


@lru_cache(maxsize=16384)
def parse(text: str) -> Template:
    """Raises ValueError, saying what is wrong."""
    levels: list[list[list[str | Slot | Choice]]] = [[[]]]
    text = " ".join(text.split())
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "[":
            if len(levels) > MAX_DEPTH:
                raise ValueError("its alternatives are nested too deeply. Split it into several lines.")
            levels.append([[]])
        elif token in "|]" and len(levels) == 1:
            raise ValueError(f'there is a "{token}" with no "[" before it, in "{text:.50}".')
        elif token == "|":
            levels[-1].append([])
        elif token == "]":
            options = tuple(tuple(option) for option in levels.pop())
            levels[-1][-1].append(Choice(options, salt_of(text, match.start())))
        elif token in "{}":
            raise ValueError(f'a "{token}" has no partner in "{text:.50}". Write a slot like {{person}}.')
        elif token[0] == "{":
            following = text[match.end() : match.end() + 3]
            levels[-1][-1].append(Slot(token[1:-1].strip().lower(), bool(re.match(r" \[?[a-z]", following))))
        else:
            levels[-1][-1].append(token)
    if len(levels) > 1:
        raise ValueError(f'a "[" is never closed in "{text:.50}". Write alternatives like [one|another].')
    return tuple(levels[0][0])


def slots_in(template: Template) -> Iterator[str]:
    for node in template:
        if isinstance(node, Slot):
            yield node.name
        elif isinstance(node, Choice):
            for option in node.options:
                yield from slots_in(option)


def expand(text: str, turn: int, fill: Callable[[Slot], str]) -> str:
    """One wording. Successive turns take different alternatives wherever there are any."""
    result = ""
    after_slot = False
    for piece, is_slot in _pieces(parse(text), turn, fill):
        if not piece:
            continue
        if _ENDS_IN_A.search(result[-4:]) and _TAKES_AN.match(piece):
            head, _, mark = result.rpartition(" ")
            result = f"{head}n {mark}"
        elif result[-5:].lower() in ("the ", " the ") and piece.lower().startswith("the "):
            piece = piece[4:]
        elif after_slot and piece[0] == "." and result[-1] in ".!?":
            piece = piece[1:]
        elif _ENDS_SENTENCE.search(result[-4:]):
            piece = capitalised(piece)
        result += piece
        after_slot = is_slot
    return " ".join(result.split())


def _pieces(template: Template, turn: int, fill: Callable[[Slot], str]) -> Iterator[tuple[str, bool]]:
    for node in template:
        if isinstance(node, str):
            yield node, False
        elif isinstance(node, Slot):
            yield fill(node), True
        else:
            round_number, position = divmod(turn, len(node.options))
            option = node.options[(position + mix(node.salt, round_number)) % len(node.options)]
            yield from _pieces(option, round_number, fill)


def capitalised(text: str) -> str:
    start = 1 if text.startswith("*") else 0
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def read_rules(folder: Path) -> dict[str, list[str]]:
    """The lists of wordings in a folder of Skywave's own, by dotted name."""
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.toml")))
    return dict(rule for table in tables for rule in _flattened(table, ""))


def _flattened(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
