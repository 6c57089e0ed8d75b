"""The journal's tables. Migrations are append-only: a released one is never edited."""

import sqlite3
from pathlib import Path

from skywave.errors import SkywaveError

MIGRATIONS: dict[str, str] = {
    "broadcasts": """
        CREATE TABLE broadcasts (
            dj TEXT PRIMARY KEY, run TEXT NOT NULL,
            start INTEGER NOT NULL, segments_before INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE hours (
            dj TEXT, hour INTEGER, finished INTEGER NOT NULL DEFAULT 0, world BLOB NOT NULL,
            PRIMARY KEY (dj, hour));
        CREATE TABLE briefs (
            dj TEXT, hour INTEGER, slot INTEGER, at INTEGER NOT NULL, song TEXT, brief TEXT NOT NULL,
            PRIMARY KEY (dj, hour, slot));
        CREATE TABLE drafts (
            dj TEXT, hour INTEGER, slot INTEGER, attempt INTEGER, reply TEXT NOT NULL,
            PRIMARY KEY (dj, hour, slot, attempt));
        CREATE TABLE scripts (
            dj TEXT, hour INTEGER, slot INTEGER, script TEXT NOT NULL,
            PRIMARY KEY (dj, hour, slot));
        CREATE TABLE outlines (
            dj TEXT, hour INTEGER, reply TEXT NOT NULL, outline TEXT,
            PRIMARY KEY (dj, hour));
        CREATE TABLE edits (
            dj TEXT, hour INTEGER, slot INTEGER, script TEXT,
            PRIMARY KEY (dj, hour, slot));
        CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT, dj TEXT NOT NULL, at INTEGER NOT NULL, text TEXT NOT NULL);
        CREATE TABLE layouts (
            dj TEXT, hour INTEGER, engine TEXT NOT NULL, words TEXT NOT NULL, layout TEXT NOT NULL,
            PRIMARY KEY (dj, hour));
        CREATE INDEX briefs_by_time ON briefs (dj, at);
    """,
    "shows": """
        CREATE TABLE shows (id TEXT PRIMARY KEY, setup TEXT NOT NULL);
        CREATE TABLE show_events (
            show TEXT, id INTEGER, kind TEXT NOT NULL, seat TEXT, event TEXT NOT NULL,
            PRIMARY KEY (show, id));
        CREATE TABLE show_commands (
            id INTEGER PRIMARY KEY AUTOINCREMENT, show TEXT NOT NULL, command TEXT NOT NULL);
        CREATE TABLE episodes (
            dj TEXT, hour INTEGER, preset TEXT NOT NULL, show TEXT NOT NULL UNIQUE,
            PRIMARY KEY (dj, hour));
    """,
    "show calls": """
        CREATE TABLE show_calls (show TEXT NOT NULL, reply TEXT NOT NULL);
        CREATE INDEX calls_by_show ON show_calls (show);
    """,
    "ways back": """
        CREATE TABLE earlier_scripts (
            id INTEGER PRIMARY KEY, dj TEXT NOT NULL, hour INTEGER NOT NULL, slot INTEGER NOT NULL,
            script TEXT NOT NULL, restorable INTEGER NOT NULL DEFAULT 0);
        CREATE TABLE earlier_layouts (
            dj TEXT, hour INTEGER, engine TEXT NOT NULL, words TEXT NOT NULL, layout TEXT NOT NULL);
        CREATE INDEX earlier_layouts_by_hour ON earlier_layouts (dj, hour);
        CREATE TABLE redos (dj TEXT PRIMARY KEY, asked INTEGER NOT NULL, run TEXT NOT NULL);
        CREATE TABLE former_ids (former TEXT PRIMARY KEY, dj TEXT NOT NULL);
        ALTER TABLE messages ADD COLUMN break_from INTEGER;
    """,
    "speech costs": """
        CREATE TABLE speech_costs (dj TEXT NOT NULL, hour INTEGER NOT NULL, cost REAL);
        CREATE INDEX speech_costs_by_hour ON speech_costs (dj, hour);
    """,
    "requests": "ALTER TABLE messages ADD COLUMN song TEXT",
}


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    if _version(connection, path) == len(MIGRATIONS):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read again under the lock: another process may have just done it.
        for statements in list(MIGRATIONS.values())[_version(connection, path) :]:
            for statement in statements.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise SkywaveError(
            f"{path} was written by a newer Skywave "
            f"(journal version {version}; this one reads {len(MIGRATIONS)}).",
            "Upgrade Skywave.",
        )
    return version
