"""Making the next snapshot from the current one."""

import shutil
import sqlite3
import uuid
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from skywave._lore.extract.chunks import Chunk
from skywave._lore.index.chroma import BATCH, Collection
from skywave._lore.index.embedding import Vector
from skywave._lore.index.pages import PageStore
from skywave._lore.index.snapshot import CONTENTS, SCHEMA, Snapshot, Snapshots
from skywave._lore.index.vectors import Batch


def build_snapshot(
    snapshots: Snapshots,
    base: Snapshot | None,
    pages: PageStore,
    embed: Callable[[list[str]], Iterable[Batch]],
) -> None:
    """`embed` gives the chunks and vectors of the pages with these keys. A kill leaves `base` current."""
    being_read = snapshots.prune()
    by_page = pages.all_chunk_ids()
    wanted = {each for ids in by_page.values() for each in ids}
    folder = snapshots.folder / uuid.uuid4().hex
    # A deleted chunk keeps its place in ChromaDB's graph, so when most would go, a fresh one is better.
    if base and len(_ids_in(base.folder) & wanted) * 2 > base.size:
        with snapshots.lock():
            shutil.copytree(base.folder, folder)
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / CONTENTS)) as contents:
        contents.executescript(SCHEMA)
        listed = _ids_in(folder)
        contents.executemany("DELETE FROM chunks WHERE id = ?", ((each,) for each in listed - wanted))
        contents.execute("DELETE FROM pages")
        rows = ((*page[:4], page.facts.model_dump_json(exclude_defaults=True)) for page in pages.listing())
        contents.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?)", rows)
        if wanted or snapshots.server:
            with closing(snapshots.collection(folder)) as collection:
                kept = wanted.union(*map(_ids_in, being_read)) if snapshots.server else wanted
                held = collection.ids()
                collection.delete(sorted(held - kept))
                complete = held & listed & wanted
                changed = [key for key, ids in by_page.items() if not complete.issuperset(ids)]
                _add(embed(changed), contents, collection, held & kept)
                collection.tune_for(len(wanted))
        contents.commit()
    snapshots.make_current(folder.name, pages.state("revision"))


def _add(
    batches: Iterable[Batch], contents: sqlite3.Connection, collection: Collection, held: set[str]
) -> None:
    waiting: list[tuple[Chunk, Vector]] = []
    for pages, vectors in batches:
        for chunk in (chunk for page in pages for chunk in page.chunks):
            chunk_id, text = chunk.id, chunk.model_dump_json(exclude_defaults=True)
            place = (chunk.title.casefold(), chunk.page, chunk.position)
            row = (chunk_id, *place, chunk.kind, chunk.year, chunk.secret, text)
            contents.execute("REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            if chunk_id not in held:
                waiting.append((chunk, vectors[chunk.embedded_text]))
            if len(waiting) == BATCH:
                collection.add(waiting)
                waiting = []
    collection.add(waiting)


def _ids_in(folder: Path) -> set[str]:
    address = f"{(folder / CONTENTS).absolute().as_uri()}?immutable=1"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as contents:
        return {each for (each,) in contents.execute("SELECT id FROM chunks")}
    return set()
