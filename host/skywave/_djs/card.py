"""JSON character cards."""

import json
import re
import textwrap
from pathlib import Path
from typing import Any

from skywave._djs.files import checked, read_year
from skywave._language.calendar import REAL, Calendar
from skywave._language.sentences import one_line
from skywave._station.dj import DjFile
from skywave._support.files import read_text
from skywave._support.progress import Reporter
from skywave._support.suggest import suggest
from skywave.errors import InputError

_KEYS = ("name", "tone", "catchphrases", "system_prompt", "knowledge_constraints")
_CONSTRAINTS = ("temporal_cutoff_year", "region", "forbidden_topics", "forbidden_factions")
_LONGEST = {"system_prompt": 4000, "tone": 300}


def read_card(path: Path, reporter: Reporter, calendar: Calendar = REAL) -> DjFile:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            name = re.sub(r"[-\s]+|(?<=[a-z])(?=[A-Z])", "_", key.strip()).lower()
            if name in table:
                raise InputError(f'{path}: "{key}" is given twice.', "Remove one.")
            table[name] = value
        return table

    try:
        content = json.loads(read_text(path), object_pairs_hook=unique, strict=False)
    except json.JSONDecodeError as error:
        fix = "Use straight double quotes, no comments, and no comma after a last item."
        raise InputError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}).", fix) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{path} is nested too deeply, or has a huge number.", "Check that it is a card."
        ) from None
    card = _Table(path, content, "the card", _KEYS, reporter)
    limits = _Table(
        path, card.get("knowledge_constraints") or {}, '"knowledge_constraints"', _CONSTRAINTS, reporter
    )
    if not card.text("name"):
        raise InputError(f'{path}: the card has no "name".', 'Add one, such as "name": "Sam".')
    year = limits.get("temporal_cutoff_year")
    if year not in (None, ""):
        year = read_year(year, calendar, f'{path}: "temporal_cutoff_year"')
    forbidden = [*limits.texts("forbidden_topics"), *limits.texts("forbidden_factions")]
    settings = {
        "name": card.text("name"),
        "year": year,
        "region": limits.text("region"),
        "character": card.text("system_prompt"),
        "tone": card.text("tone"),
        "catchphrases": card.texts("catchphrases"),
        "knowledge": {"forbidden": list(dict.fromkeys(each.replace("_", " ") for each in forbidden))},
    }
    return checked(settings, str(path))


class _Table:
    def __init__(
        self, path: Path, content: object, label: str, keys: tuple[str, ...], reporter: Reporter
    ) -> None:
        if not isinstance(content, dict):
            raise InputError(
                f"{path}: {label} should be an object in {{ }}.", f"Its keys are: {', '.join(keys)}."
            )
        self._path, self._reporter = path, reporter
        self.get = content.get
        # Other programs keep their own keys in a card, so these do not stop the import.
        for key in (key for key in content if key not in keys):
            advice = suggest(key, keys)
            reporter.warn(
                f'{path}: "{key}" is not imported. {advice if advice.startswith("Did") else ""}'.strip()
            )

    def texts(self, key: str) -> list[str]:
        """From one text, a list, or lists under headings such as "opening" and "closing"."""
        value = self.get(key)
        groups = value.values() if isinstance(value, dict) else [] if value is None else [value]
        items = [item for group in groups for item in (group if isinstance(group, list) else [group])]
        if not all(isinstance(item, str) for item in items):
            raise InputError(
                f'{self._path}: "{key}" should be text, or a list of texts.', 'Put it in "quotes".'
            )
        return [one_line(item) for item in items if item.strip()]

    def text(self, key: str) -> str:
        text = (" " if key == "system_prompt" else ", ").join(self.texts(key))
        if len(text) <= (longest := _LONGEST.get(key, len(text))):
            return text
        self._reporter.warn(f'{self._path}: "{key}" is cut to {longest:,} characters.')
        return textwrap.shorten(text, longest, placeholder="")
