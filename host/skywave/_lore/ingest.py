"""Bringing files into the index."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from skywave._lore.index import Index
from skywave._lore.page import Page
from skywave._lore.readers.notes import read_note


def _files(path: Path) -> list[Path]:
    return (
        [path]
        if path.is_file()
        else sorted(p for p in path.rglob("*") if p.suffix.lower() in (".md", ".txt"))
    )


def _name(index: Index, path: Path) -> str:
    root = index.station.root
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def add_paths(index: Index, paths: Sequence[Path]) -> int:
    stamps = index.catalogue.stamps()
    changed = {}
    for file in (file for path in paths for file in _files(path.resolve())):
        status = file.stat()
        if stamps.get(_name(index, file)) != (stamp := f"{status.st_size} {status.st_mtime_ns}"):
            changed[_name(index, file)] = (file, stamp)

    def pages() -> Iterator[tuple[Page, str]]:
        for name, (file, _) in changed.items():
            yield read_note(file, name), name

    chunks = index.store(pages())
    for name, (_, stamp) in changed.items():
        index.catalogue.set_stamp(name, stamp)
    index.catalogue.commit()
    return chunks


def follow_lore_folder(index: Index) -> None:
    folder = index.station.child("lore")
    for name in index.catalogue.stamps():
        if name.lower().startswith("lore/") and not (index.station.root / name).exists():
            index.delete(index.catalogue.keys_from(name))
            index.catalogue.forget_source(name)
    add_paths(index, [folder])
