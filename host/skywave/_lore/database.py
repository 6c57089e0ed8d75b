"""Opening the lore's SQLite files."""

import errno
import hashlib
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
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > LORE_FORMAT:
        connection.close()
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
    return connection


@contextmanager
def explained_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from_chroma = type(error).__module__.startswith("chromadb")
        if not from_chroma and not isinstance(error, sqlite3.Error):
            raise
        if re.search("disk is full|No space|disk I/O", str(error)):
            raise OSError(errno.ENOSPC, str(error), str(folder)) from error
        if re.search("readonly database|unable to open database|Permission denied", str(error)):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(folder)) from error
        if from_chroma:
            (folder / "chroma" / "closed").unlink(missing_ok=True)
            raise SkywaveError(
                f"ChromaDB failed: {error}.", "Run the command again to rebuild it."
            ) from error
        raise SkywaveError(
            f"The lore index cannot be used: {error}.",
            f"If it is damaged, delete {folder}, and add again any lore from outside the lore folder.",
        ) from error


def digest(*parts: object) -> str:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=12).hexdigest()
