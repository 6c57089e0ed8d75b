"""One run at a time for each DJ. The system frees the lock when its process dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from skywave._station.station import Station
from skywave.errors import SkywaveError

# Long enough to outlast another process that is only looking.
PATIENCE_SECONDS = 0.3


class AlreadyRunning(SkywaveError):
    """Another process is working on this DJ's broadcast."""


def _lock(station: Station, dj: str) -> FileLock:
    return FileLock(station.data_folder / "locks" / f"{dj}.lock", thread_local=False)


@contextmanager
def sole_run(station: Station, dj: str) -> Iterator[None]:
    try:
        held = _lock(station, dj).acquire(timeout=PATIENCE_SECONDS)
    except Timeout:
        raise AlreadyRunning(
            f"Another run is already generating for {dj} in this station.", "Wait for it, or stop it first."
        ) from None
    with held:
        yield


def is_running(station: Station, dj: str) -> bool:
    try:
        with _lock(station, dj).acquire(timeout=0):
            return False
    except Timeout:
        return True
