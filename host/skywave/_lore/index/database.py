"""Opening the lore's SQLite files, and telling damage from a full or locked disk."""

import errno
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from skywave.errors import InputError, SkywaveError

LORE_FORMAT = 1


def connect(path: Path, schema: str) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=60, check_same_thread=False)
    try:
        _prepare(connection, path, schema)
    except BaseException:
        connection.close()
        raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path, schema: str) -> None:
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > LORE_FORMAT:
        raise InputError(
            f"{path} is in format {version}, and this Skywave reads up to {LORE_FORMAT}.", "Upgrade Skywave."
        )
    if version == 0:
        # SQLite does not wait its turn to switch to WAL.
        with FileLock(f"{path}.lock"):
            connection.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN IMMEDIATE; {schema};"
                f" PRAGMA user_version = {LORE_FORMAT}; COMMIT"
            )
    connection.execute("PRAGMA synchronous = NORMAL")


def files_of(database: Path) -> list[Path]:
    return [path for suffix in ("", "-wal", "-shm") if (path := Path(f"{database}{suffix}")).exists()]


def disk_error(error: BaseException, folder: Path) -> OSError | None:
    """SQLite and ChromaDB give the system's errors only as words."""
    if re.search("disk is full|No space|disk I/O|File too large", str(error)):
        return OSError(errno.ENOSPC, str(error), str(folder))
    if re.search("readonly database|unable to open database|Permission denied", str(error)):
        return OSError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
    return None


def is_damage(error: Exception) -> bool:
    return not disk_error(error, Path()) and "database is locked" not in str(error)


@contextmanager
def explained_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise disk_error(error, folder) or SkywaveError(
            f"The lore index in {folder} cannot be used: {error}.",
            "Run the command again: it checks the index, and rebuilds what it can.",
        ) from error
