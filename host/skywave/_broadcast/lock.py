"""One run at a time for each DJ."""

from contextlib import AbstractContextManager
from pathlib import Path

from skywave._station.station import Station
from skywave._support.locks import holding, is_held
from skywave.errors import SkywaveError


class AlreadyRunning(SkywaveError):
    """Another process is working on this DJ's broadcast."""


def _path(station: Station, dj: str) -> Path:
    return station.data_folder / "locks" / f"{dj}.lock"


def sole_run(station: Station, dj: str) -> AbstractContextManager[None]:
    cause = f"Another run is already generating for {dj} in this station."
    return holding(_path(station, dj), AlreadyRunning(cause, "Wait for it, or stop it first."))


def is_running(station: Station, dj: str) -> bool:
    return is_held(_path(station, dj))
