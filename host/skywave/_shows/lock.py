"""One runner for each show. The system frees the lock when its process dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from skywave._station.presets import as_id
from skywave._station.station import Station
from skywave.errors import SkywaveError

# Long enough to outlast another process that is only looking.
PATIENCE_SECONDS = 0.5


def _lock(station: Station, show: str) -> FileLock:
    return FileLock(station.data_folder / "locks" / "shows" / f"{as_id(show)}.lock", thread_local=False)


@contextmanager
def sole_run(station: Station, show: str) -> Iterator[None]:
    try:
        held = _lock(station, show).acquire(timeout=PATIENCE_SECONDS)
    except Timeout:
        raise SkywaveError(f"The show {show} is already running.", "Wait for it, or stop it first.") from None
    with held:
        yield


def is_running(station: Station, show: str) -> bool:
    try:
        with _lock(station, show).acquire(timeout=0):
            return False
    except Timeout:
        return True
