"""The YAML at the top of a note."""

import difflib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import yaml

from skywave._lore.extract.kinds import kind_named_by
from skywave._records.lore import LoreKind
from skywave._support.suggest import suggest
from skywave.errors import InputError

_FRONT_MATTER = re.compile(r"\A(\s*---[ \t]*\n)(.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_UNCLOSED = re.compile(r"\s*---[ \t]*\n\s*\w+:")
MAX_FRONT_MATTER_CHARACTERS = 20_000


def split_front_matter(path: Path, text: str, warn: Callable[[str], None]) -> tuple[dict[str, Any], str]:
    """The values that it states, and the text after it."""
    match = _FRONT_MATTER.match(text)
    if not match:
        if _UNCLOSED.match(text):
            raise InputError(f"{path}, line 1: the front matter never ends.", "Close it with a line: ---")
        return {}, text
    first_line = match[1].count("\n") + 1
    root = _compose(path, match[2], first_line)
    if not isinstance(root, yaml.MappingNode):
        if root is None:
            return {}, text[match.end() :]
        if re.match(rf"\s*(?:{'|'.join(_READERS)})\s*[:=]", match[2], re.IGNORECASE):
            raise InputError(f"{path}, line {first_line}: this is not a key and a value.", _HOW_TO_WRITE)
        return {}, text  # Prose between two horizontal rules.
    values: dict[str, Any] = {}
    for key_node, node in root.value:
        place = f"{path}, line {first_line + key_node.start_mark.line}"
        key = key_node.value.strip().lower() if isinstance(key_node, yaml.ScalarNode) else "?"
        if key in values:
            raise InputError(f'{place}: "{key}" is given twice.', "Remove one.")
        if key not in _READERS:
            # Other programs keep their own keys here, so only a likely slip is an error.
            if difflib.get_close_matches(key, _READERS, cutoff=0.75):
                raise InputError(f'{place}: the key "{key}" is unknown.', suggest(key, _READERS))
            warn(f'{place}: Skywave does not use the key "{key}". It reads: {", ".join(_READERS)}.')
        elif (value := _text(node, key, place)).lower() not in ("", "~", "null"):
            try:
                values[key] = _READERS[key](value)
            except ValueError as error:
                raise InputError(f'{place}: "{key}" cannot be "{value[:60]}".', str(error)) from None
    return values, text[match.end() :]


_HOW_TO_WRITE = (
    'Write each as key: value, with a space after the colon. Put "quotes" round a value with a colon in it.'
)


def _compose(path: Path, source: str, first_line: int) -> yaml.Node | None:
    """Nodes keep their line numbers, and no tag or alias in them is ever acted on."""
    if len(source) > MAX_FRONT_MATTER_CHARACTERS:
        limit = f"{MAX_FRONT_MATTER_CHARACTERS:,} characters"
        raise InputError(f"{path}: the front matter is over {limit}.", "Move the text below its closing ---.")
    try:
        node: yaml.Node | None = yaml.compose(re.sub("[\t\xa0]", " ", source), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        line = first_line + (mark.line if mark else 0)
        raise InputError(f"{path}, line {line}: the front matter is not valid YAML.", _HOW_TO_WRITE) from None
    return node


def _text(node: yaml.Node, key: str, place: str) -> str:
    is_list = isinstance(node, yaml.SequenceNode) and _READERS[key] is _names
    items = node.value if is_list else [node]
    if not all(isinstance(item, yaml.ScalarNode) for item in items):
        raise InputError(f'{place}: "{key}" should be plain text.', "Remove the brackets or the list.")
    return " ".join(", ".join(item.value for item in items).split()).strip("“”")


def _year(value: str) -> int:
    if match := re.fullmatch(r"0*([1-9]\d{0,4})(?:\.0|-\d\d-\d\d| ?[AC][A-Z]{1,2})?", value):
        return int(match[1])
    raise ValueError("Give a year from 1 to 99999, such as 2140.")


def _kind(value: str) -> str:
    kinds = get_args(LoreKind)
    if kind := value.lower() if value.lower() in kinds else kind_named_by(value):
        return kind
    raise ValueError(suggest(value, kinds))


def _yes_or_no(value: str) -> bool:
    if value.lower() in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        return value.lower() in ("true", "yes", "on", "y", "1")
    raise ValueError("Write true or false.")


def _names(value: str) -> tuple[str, ...]:
    return tuple(filter(None, (name.strip(" #") for name in value.split(","))))


_READERS: dict[str, Callable[[str], object]] = {
    "title": str,
    "kind": _kind,
    "year": _year,
    "until": _year,
    "region": str,
    "secret": _yes_or_no,
    "tags": _names,
    "categories": _names,
}
