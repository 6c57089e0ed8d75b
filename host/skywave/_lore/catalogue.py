"""The record of what was read. ChromaDB can be filled again from it, without the original files."""

import sqlite3
import uuid
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from skywave._lore.database import connect, digest
from skywave._lore.page import Page

_SCHEMA = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sources (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS pages (
    key TEXT PRIMARY KEY, source TEXT NOT NULL, title TEXT NOT NULL, digest TEXT NOT NULL,
    chunk_ids TEXT NOT NULL, page BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS pages_by_source ON pages (source)
"""


class Catalogue:
    """Changes last from the next `commit`."""

    def __init__(self, path: Path) -> None:
        self._db: sqlite3.Connection = connect(path, _SCHEMA)

    def state(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def set_state(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO state VALUES (?, ?)", (name, value))

    def stamps(self) -> dict[str, str]:
        """How each source file looked when it was last read to its end."""
        return dict(self._db.execute("SELECT name, stamp FROM sources"))

    def set_stamp(self, source: str, stamp: str) -> None:
        self._db.execute("REPLACE INTO sources VALUES (?, ?)", (source, stamp))

    def forget_source(self, source: str) -> None:
        self._db.execute("DELETE FROM sources WHERE name = ?", (source,))

    def keep_if_unchanged(self, page: Page, source: str) -> bool:
        query = "UPDATE pages SET source = ? WHERE key = ? AND digest = ?"
        return self._db.execute(query, (source, page.key, digest(page.model_dump_json()))).rowcount > 0

    def chunk_ids(self, key: str) -> list[str]:
        row = self._db.execute("SELECT chunk_ids FROM pages WHERE key = ?", (key,)).fetchone()
        return str(row[0]).split() if row else []

    def put(self, page: Page, source: str, chunk_ids: Sequence[str]) -> None:
        text = page.model_dump_json()
        row = (
            page.key,
            source,
            page.title,
            digest(text),
            " ".join(chunk_ids),
            zlib.compress(text.encode(), 1),
        )
        self._db.execute("REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?)", row)
        self.set_state("revision", uuid.uuid4().hex)

    def delete(self, key: str) -> None:
        self._db.execute("DELETE FROM pages WHERE key = ?", (key,))
        self.set_state("revision", uuid.uuid4().hex)

    def keys_from(self, source: str) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM pages WHERE source = ?", (source,))]

    def listing(self) -> list[tuple[str, str, str]]:
        """Each page's key, source and title."""
        return self._db.execute("SELECT key, source, title FROM pages ORDER BY key").fetchall()

    def page(self, key: str) -> Page:
        (packed,) = self._db.execute("SELECT page FROM pages WHERE key = ?", (key,)).fetchone()
        return Page.model_validate_json(zlib.decompress(packed))

    def pages(self) -> Iterator[tuple[Page, str]]:
        """Each page with its source."""
        return ((self.page(key), source) for key, source, _ in self.listing())

    def commit(self) -> None:
        self._db.commit()

    def close(self) -> None:
        self._db.close()
