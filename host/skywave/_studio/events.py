"""The studio's events, stored as they happen. The newest one of a topic is that topic's whole state."""

import json
import logging
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from skywave._studio.streams import Batch, Bell
from skywave.errors import SkywaveError

EVENTS_FILE = "studio.sqlite"
VERSION = 1
KEPT = 50_000
_BATCH = 100
_PRUNE_EVERY = 1000
_SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS events (
        id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL,
        public INTEGER NOT NULL, data TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS events_by_topic ON events (topic, id);
    PRAGMA user_version = {VERSION};
"""
_NEWEST = "SELECT max(id) FROM events GROUP BY topic"


class Events:
    """For the server's own thread only."""

    def __init__(self, path: Path) -> None:
        self.bell = Bell()
        try:
            self._database = sqlite3.connect(path, isolation_level=None)
            if (version := self._database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise SkywaveError(
                    f"{path} was written by a newer Skywave (version {version}; this one reads {VERSION}).",
                    "Upgrade Skywave.",
                )
            self._database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}")
            self.last_id: int = self._database.execute("SELECT max(id) FROM events").fetchone()[0] or 0
            rows = self._database.execute(f"SELECT topic, data FROM events WHERE id IN ({_NEWEST})")
            self.latest: dict[str, dict[str, Any]] = {topic: json.loads(data) for topic, data in rows}
        except (sqlite3.Error, ValueError) as error:
            raise SkywaveError(
                f"Cannot use {path}: {error}.", "Delete it: it holds only the studio's progress reports."
            ) from None

    def publish(self, topic: str, state: Mapping[str, Any], *, public: bool = False) -> None:
        """Guests get only what is `public`."""
        event = self.latest[topic] = {"topic": topic, **state}
        try:
            row = (topic, public, json.dumps(event))
            stored = self._database.execute("INSERT INTO events (topic, public, data) VALUES (?, ?, ?)", row)
            self.last_id = stored.lastrowid or 0
            if self.last_id % _PRUNE_EVERY == 0:
                self._database.execute(
                    f"DELETE FROM events WHERE id <= ? AND id NOT IN ({_NEWEST})", (self.last_id - KEPT,)
                )
        except sqlite3.OperationalError as error:
            # A full disk must not take the work down with its progress report.
            logging.getLogger(__name__).warning("Cannot store the studio's events: %s.", error)
        self.bell.ring()

    def after(self, cursor: int, *, public_only: bool = False) -> Batch:
        if cursor >= self.last_id:
            return Batch([], self.last_id)
        query = "SELECT id, data, public FROM events WHERE id > ? ORDER BY id LIMIT ?"
        rows = self._database.execute(query, (cursor, _BATCH)).fetchall()
        return Batch([(n, data) for n, data, public in rows if public or not public_only], rows[-1][0])

    def close(self) -> None:
        self._database.close()
