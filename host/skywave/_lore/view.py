"""One DJ's copy of the chunks that pass ChromaDB's filters.

ChromaDB serves one process at a time and its nearest neighbours are approximate. A view can be read by many,
holds still for a whole run, and is searched exactly.
"""

import sqlite3

from skywave._lore.chunks import Chunk
from skywave._lore.database import connect, digest
from skywave._lore.index import Index, index_folder
from skywave._lore.limits import Limits
from skywave._lore.names import UnknownNames
from skywave._station.censor import Censor
from skywave._station.dj import Dj, KnowledgeLimits
from skywave._station.station import Station

_SCHEMA = """
CREATE TABLE IF NOT EXISTS made_from (limits TEXT NOT NULL, names TEXT NOT NULL, revision TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS chunks (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, page TEXT NOT NULL, position INTEGER NOT NULL,
    kind TEXT NOT NULL, hidden TEXT NOT NULL, passage TEXT NOT NULL, vector BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS in_reading_order ON chunks (hidden, title, page, position, kind)
"""


def open_view(station: Station, dj: Dj | None) -> sqlite3.Connection:
    """With no DJ, the owner's view."""
    return connect(index_folder(station) / "views" / f"{digest(dj.id) if dj else 'owner'}.db", _SCHEMA)


def is_made_for(view: sqlite3.Connection, limits: Limits) -> bool:
    return bool(view.execute("SELECT 1 FROM made_from WHERE limits = ?", (digest(limits),)).fetchall())


def refresh_view(view: sqlite3.Connection, index: Index, limits: Limits) -> None:
    if view.execute("SELECT limits, revision FROM made_from").fetchall() == [
        (digest(limits), index.revision)
    ]:
        return
    wanted: set[str] = set()
    distant: set[str] = set()
    if index.revision:
        wanted = index.chroma().ids(*limits.in_time, *limits.open_to_them)
        distant = index.chroma().ids(*limits.distant) if limits.distant else set()
    unknown = UnknownNames(index.catalogue.listing(), limits)
    # With no year of its own, since years are for the filters to judge.
    censor = Censor(Dj(id="", name="anyone", knowledge=KnowledgeLimits(forbidden=limits.forbidden)))
    made_from = (digest(limits), digest(unknown.names), index.revision)
    with view:
        if view.execute("SELECT limits, names FROM made_from").fetchall() != [made_from[:2]]:
            view.execute("DELETE FROM chunks")
        held = {chunk_id for (chunk_id,) in view.execute("SELECT id FROM chunks")}
        view.executemany("DELETE FROM chunks WHERE id = ?", ((each,) for each in held - wanted))
        if missing := sorted(wanted - held):
            for chunk_id, chunk, vector in index.chroma().fetch(missing):
                hidden = _reason_to_hide(chunk, censor, unknown)
                passage = chunk.model_copy(update={"hearsay": chunk_id in distant}).model_dump_json()
                place = (chunk.title.casefold(), chunk.page, chunk.position)
                view.execute(
                    "INSERT INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    (chunk_id, *place, chunk.kind, hidden, passage, vector.tobytes()),
                )
        view.execute("DELETE FROM made_from")
        view.execute("INSERT INTO made_from VALUES (?, ?, ?)", made_from)


def _reason_to_hide(chunk: Chunk, censor: Censor, unknown: UnknownNames) -> str:
    """What no metadata filter can see. Empty for a chunk that the DJ may know."""
    if not censor.allows(f"{chunk.embedded_text} {chunk.region or ''}"):
        return "mention a forbidden subject"
    return "name a later page or a game" if unknown.occur_in(chunk.embedded_text) else ""
