"""Opening the lore's SQLite files."""

import hashlib
import sqlite3
from pathlib import Path

from filelock import FileLock

from skywave.errors import InputError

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


def digest(*parts: object) -> str:
    return hashlib.blake2b("\0".join(map(str, parts)).encode(errors="replace"), digest_size=12).hexdigest()
