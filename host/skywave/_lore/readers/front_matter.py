"""The YAML at the top of a note."""

import difflib
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, get_args

import yaml

from skywave._lore.extract.kinds import kind_named_by
from skywave._lore.readers.obsidian import field_name, without_links
from skywave._records.lore import LoreKind
from skywave._support.suggest import suggest
from skywave.errors import InputError

_FRONT_MATTER = re.compile(r"\A(\s*---[ \t]*\n)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n\s*\w+:")
_ENTRY = re.compile(r"^([^\s#:-][^:\n]*):(.*(?:\n(?:[ #-].*|$))*)", re.MULTILINE)
_YES, _NO = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")
MAX_FRONT_MATTER_CHARACTERS = 20_000
MAX_LIST_ITEMS = 100
_HOW_TO_WRITE = (
    'Write each as key: value, with a space after the colon. Put "quotes" round a value with a colon in it.'
)


class SplitNote(NamedTuple):
    stated: dict[str, Any]
    others: dict[str, str]
    """The keys of other programs, and the owner's own."""
    body: str


def split_front_matter(path: Path, text: str, warn: Callable[[str], None]) -> SplitNote:
    match = _FRONT_MATTER.match(text)
    if not match:
        if _UNCLOSED.match(text):
            raise InputError(f"{path}, line 1: the front matter never ends.", "Close it with a line: ---")
        return SplitNote({}, {}, text)
    first_line = match[1].count("\n") + 1
    entries = _entries(path, re.sub("[\t\xa0]", " ", match[2]), first_line)
    if entries is None:
        if re.match(rf"\s*(?:{'|'.join(_READERS)})\s*[:=]", match[2], re.IGNORECASE):
            raise InputError(f"{path}, line {first_line}: this is not a key and a value.", _HOW_TO_WRITE)
        return SplitNote({}, {}, text)  # Prose between two horizontal rules.
    note = SplitNote({}, {}, text[match.end() :])
    for line, key, items in entries:
        place, value = f"{path}, line {first_line + line}", without_links(", ".join(items)).strip("“”")
        if key in note.stated:
            raise InputError(f'{place}: "{key}" is given twice.', "Remove one.")
        if key not in _READERS:
            note.others[key] = value
            if slip := _slip(key, value):
                taken = "The note is kept secret." if slip == "secret" else "The note is read without it."
                warn(f'{place}: the key "{key}" is unknown. Did you mean "{slip}"? {taken}')
        elif key == "region" and len(items) > 1:  # What belongs to several regions is hearsay in none.
            note.others[key] = value
        elif value.lower() not in ("", "~", "null"):
            try:
                note.stated[key] = _READERS[key](items if key == "aliases" and len(items) > 1 else value)
            except ValueError as error:
                raise InputError(f'{place}: "{key}" cannot be "{value[:60]}".', str(error)) from None
    if any(_slip(key, value) == "secret" for key, value in note.others.items()):
        note.stated.setdefault("secret", True)
    return note


def _slip(key: str, value: str) -> str:
    """The key that was probably meant."""
    # One wrong letter in four is a slip only in the middle: "yeer" is, but "gear" and "king" are not.
    alike = [each for each in _FACTS if (each[0], each[-1]) == (key[:1], key[-1:])]
    close = difflib.get_close_matches(key, _FACTS, 1, 0.8) or difflib.get_close_matches(key, alike, 1, 0.75)
    meant = "".join(close)
    return "" if key == "religion" or (meant == "secret" and value.lower() not in _YES) else meant


def _entries(path: Path, source: str, first_line: int) -> list[tuple[int, str, list[str]]] | None:
    """Each key, with its line and its values. None if it is not a table of them."""
    if len(source) > MAX_FRONT_MATTER_CHARACTERS:
        limit = f"{MAX_FRONT_MATTER_CHARACTERS:,} characters"
        raise InputError(f"{path}: the front matter is over {limit}.", "Move the text below its closing ---.")
    try:
        return _composed(source)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
    # Key by key, so that a fault in one that Skywave does not need costs nothing.
    entries: list[tuple[int, str, list[str]]] = []
    fault = (mark.line if mark else 0) if re.search(r"(?m)^ *[^\s#]", _ENTRY.sub("", source)) else None
    for entry in _ENTRY.finditer(source):
        line, key = source.count("\n", 0, entry.start()), field_name(entry[1])
        try:
            ((_, key, items),) = _composed(entry[0]) or []
        except (yaml.YAMLError, RecursionError, ValueError):
            items = [" ".join(entry[2].split())]
            if key in _FACTS or re.search(rf"(?im)^ +(?:{'|'.join(_FACTS)}):", entry[2]):
                fault = line
                break
        entries.append((line, key, items))
    if fault is not None:
        place = f"{path}, line {first_line + fault}"
        raise InputError(f"{place}: the front matter is not valid YAML.", _HOW_TO_WRITE)
    return entries


def _composed(source: str) -> list[tuple[int, str, list[str]]] | None:
    """Nodes keep their line numbers, and no tag or alias in them is ever acted on."""
    root = yaml.compose(source, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode):
        return None if root else []
    return [
        (key.start_mark.line, field_name(key.value), list(filter(None, islice(_items(node), MAX_LIST_ITEMS))))
        for key, node in root.value
        if isinstance(key, yaml.ScalarNode)
    ]


def _items(node: yaml.Node, depth: int = 0) -> Iterator[str]:
    """To YAML, a [[link]] without quotes is a list in a list."""
    if isinstance(node, yaml.ScalarNode):
        text = " ".join(node.value.split())
        yield without_links(f"[[{text}]]" if depth > 1 else text)
    elif isinstance(node, yaml.SequenceNode) and node.value and depth < 3:
        for item in node.value:
            yield from _items(item, depth + 1)
    else:
        yield ""


def _year(value: str) -> int | str:
    """One with an era is left as it is written, for the station's calendar to read."""
    if match := re.fullmatch(r"([-−]?0*\d{1,5})(?:\.0|-\d\d-\d\d)?", value):
        return int(match[1].replace("−", "-"))
    if len(value) <= 80 and re.search(r"\d ?[^\W\ds]|\d [^\W\d]|[A-Z][\w.]* ?\d", value):
        return value
    raise ValueError('Give a year, such as 2140, or with an era from [calendar], such as "32 BE".')


def _kind(value: str) -> str:
    kinds = get_args(LoreKind)
    if kind := value.lower() if value.lower() in kinds else kind_named_by(value):
        return kind
    if difflib.get_close_matches(value.lower(), kinds, cutoff=0.75):
        raise ValueError(suggest(value, kinds))
    return "other"


def _yes_or_no(value: str) -> bool:
    if value.lower() in (*_YES, *_NO):
        return value.lower() in _YES
    raise ValueError("Write true or false.")


def _names(value: str | list[str]) -> tuple[str, ...]:
    names = value if isinstance(value, list) else re.split(r",| (?=#)", value)
    return tuple(filter(None, (name.strip(" #") for name in names)))


_FACTS: dict[str, Callable[[Any], object]] = {
    "title": str,
    "kind": _kind,
    "year": _year,
    "until": _year,
    "region": str,
    "secret": _yes_or_no,
}
_READERS = _FACTS | dict.fromkeys(("tags", "tag", "categories", "aliases", "alias"), _names)
