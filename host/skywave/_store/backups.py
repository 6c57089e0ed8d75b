"""Copies of the journal from before each redo. None is ever overwritten or deleted."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from filelock import FileLock

from skywave._store.journal import Journal
from skywave._support.files import TEMPORARY_SUFFIX

NEWEST_BACKUP = "journal.before-redo.sqlite"


def back_up_for_redo(journal: Journal) -> Path:
    """The copy before this one gets the time at which it was made."""
    newest = journal.path.with_name(NEWEST_BACKUP)
    partial = newest.with_name(f".{NEWEST_BACKUP}{TEMPORARY_SUFFIX}")
    # Two DJs may be redone at once.
    with FileLock(newest.with_suffix(".lock")):
        for left_by_a_kill in partial.parent.glob(f"{partial.name}*"):
            left_by_a_kill.unlink()
        journal.back_up(partial)
        if newest.exists():
            newest.rename(_dated(newest))
        return partial.rename(newest)


def _dated(backup: Path) -> Path:
    made = f"{datetime.fromtimestamp(backup.stat().st_mtime, UTC):%Y-%m-%dT%H%M%SZ}"
    names = (f"{backup.stem}.{made}{f'-{n}' if n > 1 else ''}{backup.suffix}" for n in count(1))
    return next(path for path in map(backup.with_name, names) if not path.exists())
