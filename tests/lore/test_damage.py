"""Whatever can be rebuilt is, unasked, and the only copy of a dump is never put at risk."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.forked import Forked
from tests.support.wiki import export

WELL, MILL, INN = "The well gives sweet water.", "The mill grinds the barley.", "The inn serves eel pie."


def overwrite(path):
    path.write_bytes(b"rubbish" * 999)


def cut_short(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xa5" * len(data[4096:]))


def empty(path):
    path.write_bytes(b"")


def delete(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def spoil_values(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE vectors SET vector = iif(rowid = 1, x'0102', zeroblob(384))")


def run(small, *arguments, status=0):
    return Forked(small.root, "lore", *arguments).wait(status)


@pytest.fixture
def imported(small, tmp_path):
    """A station whose index holds the only copy of a dump."""
    dump = tmp_path / "wiki.xml"
    dump.write_text(export({"Well": WELL, "Mill": MILL}), encoding="utf-8")
    small.add(dump)
    small.knowledge()
    dump.unlink()
    return small


@pytest.mark.parametrize(
    "damage",
    [
        *({"vectors.sqlite": harm, "chroma": delete} for harm in (overwrite, scribble, delete, spoil_values)),
        *({"chroma/*/chroma.sqlite3": harm} for harm in (overwrite, cut_short, scribble, empty, delete)),
        {"vectors.sqlite": cut_short},
        {"chroma/*/*/data_level0.bin": scribble, "chroma/*/*/header.bin": overwrite},
        {"chroma/*/*/index_metadata.pickle": delete},
        {"chroma/*/contents.sqlite": scribble},
        {"chroma/current": overwrite},
    ],
    ids=lambda damage: " ".join(f"{harm.__name__} {name}" for name, harm in damage.items()),
)
def test_a_derived_part_is_rebuilt_unasked(imported, damage):
    for pattern, harm in damage.items():
        (path,) = (imported.root / ".skywave/lore").glob(pattern)
        harm(path)
    result = run(imported, "search", "flour", "--dj", "sam")
    assert 0 < result.stdout.index(MILL) < result.stdout.index(WELL)
    assert "delete" not in result.stderr.lower()
    assert "panic" not in result.stderr


def test_lore_can_be_added_to_a_damaged_collection(imported):
    overwrite(next(imported.root.glob(".skywave/lore/chroma/*/chroma.sqlite3")))
    run(imported, "add", imported.write("in/inn.txt", INN))
    assert sorted(imported.texts()) == [INN, MILL, WELL]


def test_a_damaged_cache_is_mended(small, tmp_path, monkeypatch):
    monkeypatch.setenv("SKYWAVE_CACHE", str(tmp_path))
    overwrite(tmp_path / "embeddings-1.sqlite")
    small.note("Inn", INN)
    assert small.texts() == [INN]
    with closing(sqlite3.connect(tmp_path / "embeddings-1.sqlite")) as db:
        assert db.execute("SELECT count(*) FROM vectors").fetchone() == (1,)


def test_damaged_pages_that_came_from_a_dump_are_left_alone(imported):
    pages = imported.root / ".skywave/lore/pages.sqlite"
    backup = pages.read_bytes()
    scribble(pages)
    damaged = pages.read_bytes()
    stderr = " ".join(run(imported, "search", "flour", status=1).stderr.split())
    assert "your only copy" in stderr and "wiki.xml" in stderr and "delete" not in stderr.lower()
    assert pages.read_bytes() == damaged
    pages.write_bytes(backup)
    assert MILL in run(imported, "search", "flour").stdout
    pages.unlink()
    assert "wiki.xml" in run(imported, "search", "flour").stderr


def test_damaged_pages_that_came_from_the_lore_folder_are_read_again(small):
    small.note("Mill", MILL)
    run(small, "stats")
    overwrite(small.root / ".skywave/lore/pages.sqlite")
    assert MILL in run(small, "search", "flour").stdout
    assert len(list(small.root.glob(".skywave/lore/pages.damaged-*.sqlite"))) == 1
