"""Reading the owner's TOML files, with errors that name the file, the line and the fix."""

import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from skywave._language.calendar import REAL, Calendar
from skywave._language.sentences import one_line
from skywave._support.files import read_text
from skywave._support.suggest import suggest
from skywave.errors import InputError

Choice = TypeVar("Choice")
# One of a few lower-case names, however the owner typed it: `kind: AnyCase[LoreKind]`.
AnyCase = Annotated[
    Choice, BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
]


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# A list for which one text will do: `days: OneOrMore[str]`.
OneOrMore = Annotated[tuple[Choice, ...], BeforeValidator(_listed)]
# A name that is pasted from a web page has no-break spaces, and would then match no other use of it.
OneLine = Annotated[str, BeforeValidator(lambda value: one_line(value) if isinstance(value, str) else value)]

_SHOULD_BE = {
    "string_type": 'text in "quotes"',
    "tuple_type": 'a list in square brackets, such as ["one", "two"]',
    "int_parsing": "an integer",
    "model_type": "a table",
    "dict_type": "a table",
}


def tidy_key(key: str) -> str:
    return re.sub(r"[-\s]+", "_", key.strip().lower())


class Section(BaseModel):
    """A table that the owner writes. Keys may be in any letter case; an unknown one is an error."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known = [field.alias or name for name, field in cls.model_fields.items()]
        tidy = {}
        for key, value in table.items():
            name = tidy_key(key)
            if name not in known:
                context = {"key": key, "name": name, "fix": suggest(name, known)}
                raise PydanticCustomError("bad_key", "this key is unknown. {fix}", context)
            if name in tidy:
                raise PydanticCustomError("bad_key", "this key is given twice. Remove one.", {"key": key})
            tidy[name] = value
        return tidy


AnySection = TypeVar("AnySection", bound=BaseModel)


def read_toml(path: Path, model: type[AnySection], calendar: Calendar = REAL) -> AnySection:
    """Its years and months are read by `calendar`."""
    return parse_toml(path, read_text(path), model, calendar)


def parse_toml(path: Path, text: str, model: type[AnySection], calendar: Calendar = REAL) -> AnySection:
    """For what is about to be written there, too."""
    try:
        return model.model_validate(_parse(path, text), context=calendar)
    except ValidationError as error:
        raise _explain(path, text, model, error.errors()[0]) from None


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.", "Remove the extra brackets.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        culprit = text.split("\n")[int(line[1]) - 1] if line else ""
        if re.search("[“”‘’]", culprit):
            fix = 'Replace the curly quotes with straight ones (").'
        elif "\u00a0" in culprit:
            fix = "Replace the non-breaking space with an ordinary one."
        elif culprit.startswith("```"):
            fix = "Remove the lines of backticks that were copied with it."
        elif "\\" in culprit:
            fix = "Put a Windows path in single quotes, or write it with forward slashes."
        else:
            fix = 'Each setting is given once, as key = "text", key = 12 or key = ["one", "two"].'
        raise InputError(f"{path} is not valid TOML: {error}.", fix) from None


def _explain(path: Path, text: str, model: type[BaseModel], error: ErrorDetails) -> InputError:
    keys = [*error["loc"], error["ctx"]["key"]] if error["type"] == "bad_key" else list(error["loc"])
    name = ".".join(key for key in keys if isinstance(key, str))
    line = _line_of(text, keys[:-1] if error["type"] == "missing" else keys)
    place = f"{path}, line {line}" if line else str(path)
    if error["type"] == "missing":
        return InputError(f'{place}: "{name}" is missing.', f"Add a line that starts: {keys[-1]} =")
    problem = in_plain_words(error)
    if home := _home_of(error.get("ctx", {}).get("name", ""), model):
        problem += f" If it is under the wrong heading, move it {home}."
    return InputError(f'{place}: "{name}": {problem}' if name else f"{place}: {problem}")


def in_plain_words(error: ErrorDetails) -> str:
    """What is wrong with a value, without Python's names for things."""
    kind, given, limits = error["type"], error["input"], error.get("ctx", {})
    if kind == "tuple_type" and isinstance(given, dict):
        return f"give each one a heading in double brackets: [[{'.'.join(map(str, error['loc']))}]]"
    if kind == "string_too_short":
        return "it is empty. Give it a value."
    if kind == "string_too_long":
        return f"it has {len(given):,} characters. Cut it to {limits['max_length']:,}."
    if kind == "too_short":
        return f"it lists {limits['actual_length']}. Give at least {limits['min_length']}."
    if kind == "too_long":
        return f"it lists too many. Cut it to {limits['max_length']}."
    problem = f"Input should be {_SHOULD_BE[kind]}" if kind in _SHOULD_BE else error["msg"]
    if problem.startswith("Input should"):
        return f"it should{problem.removeprefix('Input should')}, not {given!r:.60}."
    return problem.removeprefix("Value error, ")


def _home_of(key: str, model: type[BaseModel]) -> str | None:
    """Where a key would be known. A line added at the end of a file falls under the last heading."""
    if key in model.model_fields:
        return "above the first one"
    for name, field in model.model_fields.items():
        if key in getattr(field.annotation, "model_fields", ()):
            return f"under [{name}]"
    return None


def _line_of(text: str, keys: list[int | str]) -> int | None:
    """Follow the keys down the file. TOML parsers keep no positions, so this is a best effort."""
    lines = text.split("\n")
    found = None
    for key, following in zip(keys, [*keys[1:], None], strict=False):
        if isinstance(key, int):
            continue
        spelled = re.escape(key).replace("_", "[-_ ]")
        pattern = re.compile(rf"""(?:^|[\[{{,.])\s*["']?{spelled}["']?\s*[=\].]""", re.IGNORECASE)
        hits = [n for n in range(found or 0, len(lines)) if pattern.search(lines[n].partition("#")[0])]
        if hits:
            is_table_array = isinstance(following, int) and lines[hits[0]].lstrip().startswith("[[")
            found = hits[min(int(following or 0), len(hits) - 1)] if is_table_array else hits[0]
    return None if found is None else found + 1
