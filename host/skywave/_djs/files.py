"""Writing a new DJ's file, with a comment on every setting."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from skywave._language.calendar import REAL, Calendar
from skywave._language.sentences import one_line
from skywave._speech.registry import ENGINES
from skywave._station.dj import DjFile
from skywave._station.reading import in_plain_words
from skywave._station.station import RESERVED_NAMES, Station
from skywave._support.files import write_atomically
from skywave.errors import InputError

_TEMPLATE = Path(__file__).with_name("template.toml")


def new_dj_path(station: Station, name: str) -> Path:
    """The id is the DJ's first name, or the whole name where that is taken or is only a title."""
    words = re.findall(r"\w+", re.sub(r"\(.*", "", unicodedata.normalize("NFC", name)).lower())[:6]
    if not words:
        raise InputError(f'"{name}" will not do as a name.', "Give one with letters in it.")
    is_title = words[0] in ("the", "dj", "mr", "mrs", "ms", "dr", "old", "captain")
    ids = [each[:60] for each in ("-".join(words), words[0])[: 1 if is_title else 2]]
    taken = {dj.id for dj in station.djs}
    if ids[0] in taken or any(dj.name.casefold() == name.strip().casefold() for dj in station.djs):
        raise InputError(
            f'This station already has a DJ "{name}".', "Choose another name, or edit that DJ's file."
        )
    dj_id = ids[0] if ids[-1] in taken else ids[-1]
    return station.child("djs") / f"{dj_id}{'-dj' if RESERVED_NAMES.fullmatch(dj_id) else ''}.toml"


def read_year(written: object, calendar: Calendar, source: str) -> int:
    try:
        return calendar.read_year(str(written))
    except ValueError as error:
        raise InputError(f"{source} cannot be {written!r:.60}.", str(error)) from None


def checked(settings: Mapping[str, Any], source: str) -> DjFile:
    try:
        return DjFile.model_validate(
            {key: value for key, value in settings.items() if value not in (None, "")}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise InputError(f'{source}: "{key}": {in_plain_words(problem)}') from None


def write_dj(path: Path, dj: DjFile, calendar: Calendar = REAL) -> None:
    """A setting with no value is left as an example, commented out."""
    lines, values = [], dj.model_dump()
    if dj.year is not None:
        values["year"] = calendar.as_typed(dj.year)
    table = values
    voices = "".join(f'# {engine.hint}\n{name} = ""\n' for name, engine in ENGINES.items())
    for line in _TEMPLATE.read_text(encoding="utf-8").replace("[voice]\n", f"[voice]\n{voices}").splitlines():
        if line.startswith("["):
            table = values[line.strip("[]")]
        elif table is values["examples"] and line.startswith("any = "):
            line = "\n".join(f"{kind} = {_as_toml(texts)}" for kind, texts in table.items()) or f"# {line}"
        elif setting := re.match(r"(\w+) = ", line):
            value = table[setting[1]]
            line = f"# {line}" if value in (None, "", ()) else f"{setting[0]}{_as_toml(value)}"
        lines.append(f"{line}\n")
    write_atomically(path, "".join(lines).encode(errors="replace"))


def _as_toml(value: Any) -> str:
    if isinstance(value, str):
        return tomlkit.item(one_line(value)).as_string()
    if isinstance(value, tuple):
        return "[\n" + "".join(f"    {_as_toml(each)},\n" for each in value) + "]"
    return str(tomlkit.item(value).as_string())
