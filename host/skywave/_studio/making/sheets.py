"""station.toml and the DJs' files, as forms. A save changes only the fields that were changed."""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import BaseModel, JsonValue

from skywave._language.calendar import Calendar
from skywave._records.lore import GivenRole
from skywave._speech.registry import ENGINES
from skywave._station.dj import DjFile
from skywave._station.reading import parse_toml
from skywave._station.revising import Keys, revised
from skywave._station.settings.station_file import Settings
from skywave._station.station import SETTINGS_FILE, Station, as_dj_id
from skywave._studio.jobs import Busy
from skywave._studio.redaction import redact
from skywave._studio.views import Json
from skywave._support.files import files_in, read_text, write_atomically
from skywave.errors import InputError

_STATION_FIELDS = ("name", "timezone", "genre", "world", "tone", "stakes", "talk", "voice", "djs")
_WRITER_FIELDS = ("writer.model", "writer.api_base", "writer.latitude")
_DJ_FIELDS = (
    *("name", "year", "region", "character", "tone", "life", "catchphrases", "asides", "do", "dont"),
    *("knowledge.forbidden", "knowledge.secrets", "voice.pace", "voice.colour"),
    *(f"voice.{engine}" for engine in ENGINES),
)
_saving = threading.Lock()


class ChangedMeanwhile(Busy):
    """What the page showed is no longer what the file holds."""


class Change(BaseModel):
    was: JsonValue
    """As the page showed it when the owner began to type."""
    value: JsonValue


@dataclass(frozen=True)
class Sheet:
    path: Path
    model: type[BaseModel]
    calendar: Calendar
    fields: tuple[str, ...]
    """Keys, with dots between those of tables."""

    def values(self) -> Json:
        return self._values(read_text(self.path))

    def save(self, changes: Mapping[str, Change]) -> None:
        if unknown := changes.keys() - self.fields:
            raise InputError(f'"{min(unknown)}" cannot be changed here.', f"Edit {self.path.name}.")

        def wanted(text: str) -> Mapping[Keys, Any]:
            now = self._values(text)
            if any(now[name] not in (change.was, change.value) for name, change in changes.items()):
                raise ChangedMeanwhile(f"{self.path.name} was changed meanwhile.", "Look at it again.")
            return {tuple(name.split(".")): change.value for name, change in changes.items()}

        self.revise(wanted)

    def revise(self, changes_to: Callable[[str], Mapping[Keys, Any]]) -> None:
        """The file is read at the last moment, and written only if Skywave could read the result."""
        with _saving:
            text = read_text(self.path)
            try:
                text = revised(text, changes_to(text))
                encoded = text.encode()
            except (ValueError, TypeError):
                raise InputError(f"That cannot be kept in {self.path.name}.", "Give plain text.") from None
            parse_toml(self.path, text, self.model, self.calendar)
            write_atomically(self.path, encoded)

    def _values(self, text: str) -> Json:
        held = parse_toml(self.path, text, self.model, self.calendar).model_dump(mode="json")
        if held.get("year") is not None:
            held["year"] = self.calendar.as_typed(held["year"])
        if address := held.get("writer", {}).get("api_base"):
            held["writer"]["api_base"] = redact(address)
        return {name: reduce(dict.__getitem__, name.split("."), held) for name in self.fields}


def station_sheet(station: Station) -> Sheet:
    return Sheet(station.child(SETTINGS_FILE), Settings, station.calendar, _STATION_FIELDS + _WRITER_FIELDS)


def dj_sheet(station: Station, dj: str) -> Sheet:
    dj = station.dj(dj).id
    path = next(path for path in files_in(station.child("djs"), ".toml") if as_dj_id(path.stem) == dj)
    return Sheet(path, DjFile, station.calendar, _DJ_FIELDS)


def give_role(station: Station, title: str, was: GivenRole | None, role: GivenRole | None) -> None:
    """Under [lore.pages]. None leaves the role to Skywave."""
    sheet = station_sheet(station)

    def wanted(text: str) -> Mapping[Keys, Any]:
        settings = parse_toml(sheet.path, text, Settings, station.calendar)
        if given_roles(settings).get(title.casefold()) not in (was, role):
            raise ChangedMeanwhile(f"The role of {title} was changed meanwhile.", "Look at it again.")
        return {("lore", "pages", title, "role"): role}

    sheet.revise(wanted)


def given_roles(settings: Settings) -> dict[str, GivenRole | None]:
    return {title.casefold(): mapping.role for title, mapping in settings.lore.pages.items()}
