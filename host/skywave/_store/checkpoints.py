"""Checkpoints: portable copies of the world at the end of a finished hour."""

import hashlib
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import AwareDatetime, BaseModel

from skywave._records.run import Run
from skywave._support.files import TEMPORARY_SUFFIX, write_atomically
from skywave._support.progress import Reporter
from skywave._world.state import World
from skywave.errors import SkywaveError

VERSION = "1.0"
KEPT = 10


class Header(BaseModel):
    """The keys of a checkpoint file that are not the world's."""

    version: str = VERSION
    station: str
    dj: str
    dj_name: str
    timestamp: AwareDatetime
    broadcast_start: AwareDatetime
    next_air_time: AwareDatetime
    segments_completed: int
    run: Run


class Checkpoint(NamedTuple):
    path: Path
    header: Header
    world: World


class Checkpoints:
    """One DJ's files in a folder that other DJs may share."""

    def __init__(self, folder: Path, dj: str) -> None:
        self._folder = folder
        self._dj = dj
        self._name = re.compile(rf"checkpoint_{re.escape(dj)}_\d{{8}}T\d{{4}}Z\.json")

    def path_for(self, next_air_time: float) -> Path:
        moment = datetime.fromtimestamp(next_air_time, UTC)
        return self._folder / f"checkpoint_{self._dj}_{moment:%Y%m%dT%H%M}Z.json"

    def save(self, header: Header, world: World) -> Path:
        content = {**header.model_dump(mode="json"), **world.model_dump(mode="json")}
        path = self.path_for(header.next_air_time.timestamp())
        write_atomically(path, json.dumps({**content, "checksum": _checksum(content)}).encode())
        for old in self._paths()[:-KEPT]:
            if old != path:
                old.unlink(missing_ok=True)
        return path

    def newest(self, reporter: Reporter) -> Checkpoint | None:
        """The newest sound one. Each damaged one on the way is reported."""
        for path in reversed(self._paths()):
            try:
                return _load(path)
            except (ValueError, OSError, RecursionError) as error:
                reporter.warn(f"Checkpoint {path} is damaged ({str(error).splitlines()[0]}); skipping it.")
        return None

    def exist(self) -> bool:
        return bool(self._paths())

    def remove_after(self, moment: int) -> None:
        for path in self._paths():
            if path.name > self.path_for(moment).name:
                path.unlink()

    def hand_to(self, dj: str) -> None:
        """For a DJ whose id has changed. A damaged file is left where it is."""
        for path in self._paths():
            with suppress(ValueError, RecursionError):
                _, header, world = _load(path)
                Checkpoints(self._folder, dj).save(header.model_copy(update={"dj": dj}), world)
                path.unlink()

    def sweep(self) -> None:
        """Removes what a kill in mid-write left behind."""
        for path in self._folder.glob(f".checkpoint_*{TEMPORARY_SUFFIX}"):
            if self._name.match(path.name, 1):
                path.unlink(missing_ok=True)

    def _paths(self) -> list[Path]:
        return sorted(
            path for path in self._folder.glob("checkpoint_*.json") if self._name.fullmatch(path.name)
        )


def _load(path: Path) -> Checkpoint:
    content = json.loads(path.read_bytes())
    if not isinstance(content, dict):
        raise ValueError("it is not a JSON object")
    version = str(content.get("version"))
    if re.fullmatch(r"\d+\.\d+", version) and _as_numbers(version) > _as_numbers(VERSION):
        raise SkywaveError(
            f"{path} was written by a newer Skywave (checkpoint version {version}; "
            f"this one reads {VERSION}).",
            "Upgrade Skywave.",
        )
    if content.pop("checksum", None) != _checksum(content):
        raise ValueError("its checksum does not match")
    world = {key: value for key, value in content.items() if key not in Header.model_fields}
    return Checkpoint(path, Header.model_validate(content), World.model_validate_json(json.dumps(world)))


def _as_numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
