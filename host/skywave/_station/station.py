"""A station folder, read and validated."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, model_validator

from skywave._language.calendar import Calendar
from skywave._language.sentences import one_line
from skywave._records.brief import Speaker
from skywave._station.dj import Dj, DjFile
from skywave._station.reading import read_toml
from skywave._station.settings.calendar import CalendarSettings
from skywave._station.settings.schedule import Shift
from skywave._station.settings.station_file import STATION_FORMAT, Settings
from skywave._support.files import files_in, find_child
from skywave._support.suggest import suggest
from skywave.errors import InputError

SETTINGS_FILE = "station.toml"
# Windows cannot have files with these names.
RESERVED_NAMES = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d")
# What a presenter takes on with a channel.
_OF_THE_CHANNEL = (
    "year",
    "region",
    "knowledge",
    "music",
    "other_names",
    "withdrawn",
    "station",
    "station_name",
)


@dataclass(frozen=True)
class Station:
    root: Path
    settings: Settings
    djs: tuple[Dj, ...]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.timezone)

    @cached_property
    def calendar(self) -> Calendar:
        return self.settings.calendar.calendar

    @property
    def data_folder(self) -> Path:
        """What Skywave makes, apart from what the owner writes."""
        return self.root / ".skywave"

    @property
    def clip_folder(self) -> Path:
        return self.data_folder / "clips"

    def child(self, name: str) -> Path:
        return find_child(self.root, name)

    def local_time(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, self.zone)

    def name_on_air(self, dj: Dj) -> str:
        return dj.station_name or one_line(self.settings.name)

    def dj(self, dj_id: str | None = None) -> Dj:
        """The DJ with that id, or the first."""
        for dj in self.djs:
            if dj_id is None or dj.id == as_dj_id(dj_id):
                return dj
        raise InputError(
            f'This station has no DJ "{dj_id}".', suggest(str(dj_id), (dj.id for dj in self.djs))
        )

    def is_among(self, dj: Dj, named: Sequence[str]) -> bool:
        """For the `djs` of something scheduled, where none means all. An unknown name is refused."""
        return not named or dj.id in {self.dj(name).id for name in named}

    def shifts(self, dj: Dj) -> list[Shift]:
        """Those on a DJ's channel. Of two that cover an hour, the first counts."""
        return [shift for shift in self.settings.shifts if not shift.djs or dj.id in map(as_dj_id, shift.djs)]

    def guests(self, dj: Dj) -> list[Dj]:
        """The others who have shifts on a DJ's channel."""
        ids = {as_dj_id(shift.presenter) for shift in self.shifts(dj) if shift.presenter}
        return [each for each in self.djs if each.id in ids and each.id != dj.id]

    def presenter(self, dj: Dj, at: float) -> Dj | None:
        """Who speaks on a DJ's channel at that moment. None in an hour of music only."""
        local = self.local_time(at)
        shift = next((shift for shift in self.shifts(dj) if shift.covers(local)), None)
        if shift is None:
            return dj
        return _on_the_channel_of(dj, self.dj(shift.presenter)) if shift.presenter else None

    def sitting_in(self, dj: Dj, planned: Speaker | None) -> Dj:
        """The presenter whom a brief was planned for, whose id or name may have changed. Else the DJ."""
        by_id = (each for each in self.djs if planned and each.id == planned.id)
        by_name = (each for each in self.djs if planned and each.name == planned.name)
        return _on_the_channel_of(dj, next(chain(by_id, by_name), dj))


def _on_the_channel_of(dj: Dj, guest: Dj) -> Dj:
    if guest.id == dj.id:
        return dj
    return guest.model_copy(update={name: getattr(dj, name) for name in _OF_THE_CHANNEL})


class _FormatOnly(BaseModel):
    format: int = STATION_FORMAT


class _CalendarOnly(BaseModel):
    calendar: CalendarSettings = CalendarSettings()

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, table: dict[str, Any]) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in table.items()}


def load_station(folder: Path, *, mid_rename: bool = False) -> Station:
    """In mid-rename, station.toml may list a DJ who has no file."""
    root = folder.resolve()
    path = find_child(root, SETTINGS_FILE)
    if not path.is_file():
        raise InputError(
            f"{root} is not a station folder: it has no {SETTINGS_FILE}.",
            "Change to your station's folder, or make one with: skywave init my-station",
        )
    # Read alone first, so that a newer station is refused for its version and not for a new key.
    if (version := read_toml(path, _FormatOnly).format) > STATION_FORMAT:
        raise InputError(
            f"{path} is in format {version}, and this Skywave reads up to {STATION_FORMAT}.",
            "Upgrade Skywave.",
        )
    settings = read_toml(path, Settings, read_toml(path, _CalendarOnly).calendar.calendar)
    order = () if mid_rename else settings.djs
    station = Station(root, settings, _load_djs(find_child(root, "djs"), order, settings))
    if mid_rename or not settings.shifts:
        return station
    _check_shifts(station)
    return Station(root, settings, tuple(_with_presenters_limits(station, dj) for dj in station.djs))


def _check_shifts(station: Station) -> None:
    ids = [dj.id for dj in station.djs]
    for shift in station.settings.shifts:
        for name in filter(None, (shift.presenter, *shift.djs)):
            if as_dj_id(name) not in ids:
                raise InputError(
                    f'{SETTINGS_FILE}: "shifts" names "{name}", who has no file in djs/.', suggest(name, ids)
                )


def _with_presenters_limits(station: Station, dj: Dj) -> Dj:
    """A channel's presenters share its stories, so what one of them may not know is kept from all."""
    if len(staff := [dj, *station.guests(dj)]) == 1:
        return dj
    limits, names = [each.knowledge for each in staff], {each.name.casefold() for each in staff}
    # DJs of different years may be forbidden each other, but those who share a channel have met.
    subjects = (subject for each in limits for subject in each.forbidden if subject.casefold() not in names)
    shared = {
        "forbidden": tuple(dict.fromkeys(subjects)),
        "sayable": tuple(dict.fromkeys(name for each in limits for name in each.sayable)),
        "secrets": all(each.secrets for each in limits),
    }
    return dj.model_copy(update={"knowledge": dj.knowledge.model_copy(update=shared)})


def _load_djs(folder: Path, order: tuple[str, ...], settings: Settings) -> tuple[Dj, ...]:
    calendar = settings.calendar.calendar
    djs: dict[str, Dj] = {}
    for path in files_in(folder, ".toml"):
        dj_id = as_dj_id(path.stem)
        if dj_id in djs:
            raise InputError(f'Two files in {folder} give the DJ id "{dj_id}".', f"Rename {path.name}.")
        file = read_toml(path, DjFile, calendar)
        fields = dict(file)
        if not settings.keeps_old_wordings:
            # Earlier imports kept a card's whole label, such as "Ada (2281, Dust Coast)", as the name.
            fields["name"] = re.sub(r"(?<=\S) *\(\d[^()]*\)$", "", file.name)
        on_air = file.station_name or one_line(settings.name)
        djs[dj_id] = Dj(id=dj_id, station=on_air, calendar=calendar, **fields)
    if not djs:
        raise InputError(f"There is no DJ in {folder}.", 'Add a .toml file there with a line: name = "Sam"')
    listed = [as_dj_id(name) for name in order]
    for dj_id in listed:
        if dj_id not in djs:
            unlisted = [each for each in djs if each not in listed]
            rename = f"skywave dj rename {dj_id} {unlisted[0] if len(unlisted) == 1 else 'NEW'}"
            raise InputError(
                f'{SETTINGS_FILE}: "djs" lists "{dj_id}", who has no file.',
                f'{suggest(dj_id, djs)} If the file was deleted, take it out of "djs". If renamed: {rename}',
            )
    return tuple(djs[dj_id] for dj_id in dict.fromkeys([*listed, *djs]))


def as_dj_id(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", name).strip().lower())


def is_fit_id(dj_id: str) -> bool:
    """It must fit on a card, and name a file on Windows too."""
    return bool(re.match(r"\w", dj_id)) and len(dj_id.encode()) <= 56 and not RESERVED_NAMES.fullmatch(dj_id)
