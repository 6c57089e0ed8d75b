"""One DJ's copy of the chunks that pass ChromaDB's filters.

ChromaDB serves one process at a time and its nearest neighbours are approximate. A view can be read by many,
holds still for a whole run, and is searched exactly.
"""

import sqlite3
from pathlib import Path

from skywave._lore.database import connect, digest
from skywave._lore.index import Index
from skywave._lore.limits import Limits

_SCHEMA = """
CREATE TABLE IF NOT EXISTS made_from (limits TEXT NOT NULL, revision TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS chunks (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, page TEXT NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, hidden TEXT NOT NULL, passage TEXT NOT NULL, vector BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS in_reading_order ON chunks (hidden, title, page, position, kind)
"""


def open_view(path: Path) -> sqlite3.Connection:
    return connect(path, _SCHEMA)


def is_made_for(view: sqlite3.Connection, limits: Limits) -> bool:
    return bool(view.execute("SELECT 1 FROM made_from WHERE limits = ?", (digest(limits),)).fetchall())


def refresh_view(view: sqlite3.Connection, index: Index, limits: Limits) -> None:
    if view.execute("SELECT * FROM made_from").fetchall() == [(digest(limits), index.revision)]:
        return
    wanted: set[str] = set()
    distant: set[str] = set()
    if index.revision:
        wanted = index.chroma().ids(*limits.in_time, *limits.open_to_them)
        distant = index.chroma().ids(*limits.distant) if limits.distant else set()
    with view:
        if not is_made_for(view, limits):
            view.execute("DELETE FROM chunks")
        held = {chunk_id for (chunk_id,) in view.execute("SELECT id FROM chunks")}
        view.executemany("DELETE FROM chunks WHERE id = ?", ((each,) for each in held - wanted))
        if missing := sorted(wanted - held):
            for chunk_id, chunk, vector in index.chroma().fetch(missing):
                hidden = "forbidden" if limits.forbids(f"{chunk.embedded_text} {chunk.region or ''}") else ""
                passage = chunk.model_copy(update={"hearsay": chunk_id in distant}).model_dump_json()
                place = (chunk.title.casefold(), chunk.page, chunk.position)
                view.execute(
                    "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    (chunk_id, *place, chunk.kind, hidden, passage, vector.tobytes()),
                )
        view.execute("DELETE FROM made_from")
        view.execute("INSERT INTO made_from VALUES (?, ?)", (digest(limits), index.revision))
