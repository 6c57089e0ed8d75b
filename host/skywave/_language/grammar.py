"""The small grammar of world material: `[one|another]` alternatives and `{placeholder}` names."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from skywave._language.sentences import capitalised
from skywave._language.words import takes_an
from skywave._support.seeded import mix, salt_of

MAX_DEPTH = 8
_TOKEN = re.compile(r"\{[^{}\[\]|]*\}|[\[\]{}|]|[^\[\]{}|]+")
_ENDS_IN_A = re.compile(r"(?:^|\s)[Aa] \*?$")
_ENDS_SENTENCE = re.compile(r"[.!?]\s+\*?$")


@dataclass(frozen=True)
class Placeholder:
    name: str
    before_word: bool
    """A lower-case word follows, so there is room for a phrase between commas."""


@dataclass(frozen=True)
class Choice:
    options: tuple["Template", ...]
    salt: int


Template = tuple[str | Placeholder | Choice, ...]


@lru_cache(maxsize=16384)
def parse(text: str) -> Template:
    """Raises ValueError, saying what is wrong."""
    levels: list[list[list[str | Placeholder | Choice]]] = [[[]]]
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
            raise ValueError(
                f'a "{token}" has no partner in "{text:.50}". Write a placeholder like {{person}}.'
            )
        elif token[0] == "{":
            following = text[match.end() : match.end() + 3]
            levels[-1][-1].append(
                Placeholder(token[1:-1].strip().lower(), bool(re.match(r" \[?[a-z]", following)))
            )
        else:
            levels[-1][-1].append(token)
    if len(levels) > 1:
        raise ValueError(f'a "[" is never closed in "{text:.50}". Write alternatives like [one|another].')
    return tuple(levels[0][0])


def parsed(text: str) -> str:
    """For validators: the text, if it can be parsed."""
    parse(text)
    return text


def placeholders_in(template: Template) -> Iterator[str]:
    for node in template:
        if isinstance(node, Placeholder):
            yield node.name
        elif isinstance(node, Choice):
            for option in node.options:
                yield from placeholders_in(option)


def expand(text: str, use: int, fill: Callable[[Placeholder], str]) -> str:
    """One wording. Successive uses take different alternatives wherever there are any."""
    result = ""
    after_placeholder = False
    for piece, is_placeholder in _pieces(parse(text), use, fill):
        if not piece:
            continue
        if _ENDS_IN_A.search(result[-4:]) and takes_an(piece.removeprefix("*")):
            head, _, mark = result.rpartition(" ")
            result = f"{head}n {mark}"
        elif result[-5:].lower() in ("the ", " the ") and piece.lower().startswith("the "):
            piece = piece[4:]
        elif after_placeholder and piece[0] == "." and result[-1] in ".!?":
            piece = piece[1:]
        elif _ENDS_SENTENCE.search(result[-4:]):
            piece = capitalised(piece)
        result += piece
        after_placeholder = is_placeholder
    return " ".join(result.split())


def _pieces(template: Template, use: int, fill: Callable[[Placeholder], str]) -> Iterator[tuple[str, bool]]:
    for node in template:
        if isinstance(node, str):
            yield node, False
        elif isinstance(node, Placeholder):
            yield fill(node), True
        else:
            round_number, position = divmod(use, len(node.options))
            option = node.options[(position + mix(node.salt, round_number)) % len(node.options)]
            yield from _pieces(option, round_number, fill)
