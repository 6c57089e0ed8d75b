"""Locks that say who is at work. The system frees one when its process dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from skywave.errors import SkywaveError

# Long enough to outlast another process that is only looking.
PATIENCE_SECONDS = 0.5


@contextmanager
def holding(path: Path, refusal: SkywaveError, patience_seconds: float = PATIENCE_SECONDS) -> Iterator[None]:
    try:
        held = FileLock(path, thread_local=False).acquire(timeout=patience_seconds)
    except Timeout:
        raise refusal from None
    with held:
        yield


def is_held(path: Path) -> bool:
    try:
        with FileLock(path, thread_local=False).acquire(timeout=0):
            return False
    except Timeout:
        return True
