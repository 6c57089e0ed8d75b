"""The record of what was read. ChromaDB can be filled again from it, without the original files."""

import uuid
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from skywave._lore.chunks import CutPage
from skywave._lore.database import connect
from skywave._lore.page import Entry, Facts, Page

_SCHEMA = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sources (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS pages (
    key TEXT PRIMARY KEY, source TEXT NOT NULL, reading TEXT NOT NULL, fingerprint TEXT NOT NULL,
    title TEXT NOT NULL, name TEXT NOT NULL, facts TEXT NOT NULL, chunk_ids TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS texts (key TEXT PRIMARY KEY, page BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS pages_by_source ON pages (source)
"""


WIKI_KEY = "wiki:"


class Listed(NamedTuple):
    key: str
    source: str
    title: str
    name: str
    facts: Facts


class Catalogue:
    """Changes last from the next `commit`."""

    def __init__(self, path: Path) -> None:
        self._db = connect(path, _SCHEMA)
        # Marks the pages met since it was opened, so that a reader need not remember them.
        self._reading = uuid.uuid4().hex[:8]

    def state(self, name: str) -> str:
        row = self._db.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def set_state(self, name: str, value: str) -> None:
        self._db.execute("REPLACE INTO state VALUES (?, ?)", (name, value))

    def stamps(self) -> dict[str, str]:
        """How each source file looked when it was last read to its end; empty if it never was."""
        return dict(self._db.execute("SELECT name, stamp FROM sources"))

    def set_stamp(self, source: str, stamp: str) -> None:
        self._db.execute("REPLACE INTO sources VALUES (?, ?)", (source, stamp))

    def forget_source(self, source: str) -> None:
        self._db.execute("DELETE FROM sources WHERE name = ?", (source,))

    def keep_if_unchanged(self, entry: Entry, source: str) -> bool:
        query = "UPDATE pages SET source = ?, reading = ? WHERE key = ? AND fingerprint = ?"
        return self._db.execute(query, (source, self._reading, entry.key, entry.fingerprint)).rowcount > 0

    def chunk_ids(self, key: str) -> list[str] | None:
        """None if there is no such page."""
        row = self._db.execute("SELECT chunk_ids FROM pages WHERE key = ?", (key,)).fetchone()
        return str(row[0]).split() if row else None

    def put(self, cut: CutPage, source: str | None) -> None:
        """With no source, the page is one already held that has been cut again."""
        page, facts = cut.page, cut.facts.model_dump_json(exclude_defaults=True)
        derived = (cut.name, facts, " ".join(chunk.id for chunk in cut.chunks))
        if source is None:
            self._db.execute(
                "UPDATE pages SET name = ?, facts = ?, chunk_ids = ? WHERE key = ?", (*derived, page.key)
            )
        else:
            row = (page.key, source, self._reading, page.fingerprint, page.title, *derived)
            self._db.execute("REPLACE INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            packed = zlib.compress(page.model_dump_json().encode(), 1)
            self._db.execute("REPLACE INTO texts VALUES (?, ?)", (page.key, packed))
        self._note_change(page.key if source else "")

    def delete(self, key: str) -> None:
        self._db.execute("DELETE FROM pages WHERE key = ?", (key,))
        self._db.execute("DELETE FROM texts WHERE key = ?", (key,))
        self._note_change(key)

    def _note_change(self, key: str) -> None:
        self.set_state("revision", uuid.uuid4().hex)
        if key.startswith(WIKI_KEY):
            self.set_state("wikis", "changed")

    def keys_from(self, source: str) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM pages WHERE source = ?", (source,))]

    def keys_not_met(self, source: str) -> list[str]:
        query = "SELECT key FROM pages WHERE source = ? AND reading != ?"
        return [key for (key,) in self._db.execute(query, (source, self._reading))]

    def listing(self) -> list[Listed]:
        rows = self._db.execute("SELECT key, source, title, name, facts FROM pages ORDER BY key")
        return [
            Listed(key, source, title, name, Facts.model_validate_json(facts))
            for key, source, title, name, facts in rows
        ]

    def page(self, key: str) -> Page:
        (packed,) = self._db.execute("SELECT page FROM texts WHERE key = ?", (key,)).fetchone()
        return Page.model_validate_json(zlib.decompress(packed))

    def wiki_pages(self) -> Iterator[Page]:
        keys = self._db.execute("SELECT key FROM pages WHERE key GLOB ? ORDER BY key", (f"{WIKI_KEY}*",))
        return (self.page(key) for (key,) in keys)

    def commit(self) -> None:
        self._db.commit()

    def close(self) -> None:
        self._db.close()
