"""The pages as they were read. All the rest of the index can be made again from these."""

import sqlite3
import uuid
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from skywave._lore.extract.chunks import ChunkedPage
from skywave._lore.extract.other_names import with_redirects
from skywave._lore.index.database import connect, is_damage
from skywave._lore.page import WIKI_KEY, Page, PageSummary, UnparsedPage

_SCHEMA = """
CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS sources (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS pages (
    key TEXT PRIMARY KEY, source TEXT NOT NULL, reading TEXT NOT NULL, fingerprint TEXT NOT NULL,
    title TEXT NOT NULL, name TEXT NOT NULL, facts TEXT NOT NULL, chunk_ids TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS texts (key TEXT PRIMARY KEY, page BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS pages_by_source ON pages (source)
"""
# Apart from the rest, since an index from before it has the same format number.
_REDIRECTS = """
CREATE TABLE IF NOT EXISTS redirects (
    key TEXT PRIMARY KEY, source TEXT, reading TEXT, title TEXT, target TEXT)
"""


class DamagedPagesError(Exception):
    pass


class PageStore:
    """Changes last from the next `commit`."""

    def __init__(self, path: Path) -> None:
        """Raises DamagedPagesError."""
        try:
            self._db = connect(path, _SCHEMA)
            (verdict,) = self._db.execute("PRAGMA quick_check(1)").fetchone()
            self._db.execute(_REDIRECTS)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            raise DamagedPagesError from error
        if verdict != "ok":
            self._db.close()
            raise DamagedPagesError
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

    def keep_if_unchanged(self, entry: UnparsedPage, source: str) -> bool:
        query = "UPDATE pages SET source = ?, reading = ? WHERE key = ? AND fingerprint = ?"
        return self._db.execute(query, (source, self._reading, entry.key, entry.fingerprint)).rowcount > 0

    def chunk_ids(self, key: str) -> list[str] | None:
        """None if there is no such page."""
        row = self._db.execute("SELECT chunk_ids FROM pages WHERE key = ?", (key,)).fetchone()
        return str(row[0]).split() if row else None

    def all_chunk_ids(self) -> dict[str, list[str]]:
        return {
            key: ids.split() for key, ids in self._db.execute("SELECT key, chunk_ids FROM pages ORDER BY key")
        }

    def put(self, cut: ChunkedPage, source: str | None) -> None:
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
            self._db.execute("DELETE FROM redirects WHERE key = ?", (page.key,))
            packed = zlib.compress(page.model_dump_json().encode(), 1)
            self._db.execute("REPLACE INTO texts VALUES (?, ?)", (page.key, packed))
        self._note_change(page.key if source else "")

    def put_redirect(self, key: str, source: str, title: str, target: str) -> None:
        if self._db.execute("SELECT target FROM redirects WHERE key = ?", (key,)).fetchone() != (target,):
            self._note_change("")
        self._db.execute(
            "REPLACE INTO redirects VALUES (?, ?, ?, ?, ?)", (key, source, self._reading, title, target)
        )

    def drop_redirects_not_met(self, source: str) -> None:
        query = "DELETE FROM redirects WHERE source = ? AND reading != ?"
        if self._db.execute(query, (source, self._reading)).rowcount:
            self._note_change("")

    def delete(self, key: str) -> None:
        self._db.execute("DELETE FROM pages WHERE key = ?", (key,))
        self._db.execute("DELETE FROM texts WHERE key = ?", (key,))
        self._note_change(key)

    def _note_change(self, key: str) -> None:
        self.set_state("revision", uuid.uuid4().hex)
        if key:
            self.set_state("wikis" if key.startswith(WIKI_KEY) else "notes", "changed")

    def keys_from(self, source: str) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM pages WHERE source = ?", (source,))]

    def keys_not_met(self, source: str) -> list[str]:
        query = "SELECT key FROM pages WHERE source = ? AND reading != ?"
        return [key for (key,) in self._db.execute(query, (source, self._reading))]

    def listing(self) -> list[PageSummary]:
        redirects = defaultdict(list)
        for title, target in self._db.execute("SELECT title, target FROM redirects ORDER BY key"):
            redirects[target].append(title)
        rows = self._db.execute("SELECT key, source, title, name, facts FROM pages ORDER BY key")
        pages = (PageSummary.from_row(*row) for row in rows)
        return [
            with_redirects(page, redirects[page.key]) if page.key in redirects else page for page in pages
        ]

    def page(self, key: str) -> Page:
        row = self._db.execute("SELECT page FROM texts WHERE key = ?", (key,)).fetchone()
        try:
            return Page.model_validate_json(zlib.decompress(row[0] if row else b""))
        except zlib.error as error:
            raise DamagedPagesError from error

    def wiki_pages(self) -> Iterator[Page]:
        keys = self._db.execute("SELECT key FROM pages WHERE key GLOB ? ORDER BY key", (f"{WIKI_KEY}*",))
        return (self.page(key) for (key,) in keys)

    def note_pages(self) -> Iterator[Page]:
        keys = self._db.execute("SELECT key FROM pages WHERE key NOT GLOB ? ORDER BY key", (f"{WIKI_KEY}*",))
        return (self.page(key) for (key,) in keys)

    def commit(self) -> None:
        self._db.commit()

    def close(self) -> None:
        self._db.close()
