"""Adding, changing and removing lore, and surviving accidents."""

import sqlite3
import time
from contextlib import closing

import pytest

from skywave._lore.index.embedding import Embedder
from skywave._lore.ingest import remove_pages
from skywave.errors import InputError
from tests.support.cli import Skywave
from tests.support.wiki import export

WELL, MILL, INN = "The well gives sweet water.", "The mill grinds the barley.", "The inn serves eel pie."


def test_the_lore_folder_is_followed(small):
    small.note("Well", WELL)
    mill = small.note("Mill", MILL)
    assert small.texts() == [MILL, WELL]
    mill.unlink()
    small.note("Well", "The well gives bitter water.")
    small.write("lore/deep/INN.TXT", INN)
    small.write("lore/._Well.md", b"\0\5\26\7")
    assert small.texts() == [INN, "The well gives bitter water."]


def test_with_nothing_changed_nothing_is_built(small):
    small.note("Well", WELL)
    small.knowledge("sam")
    current = (small.root / ".skywave/lore/chroma/current").read_bytes()
    small.note("Well", WELL)
    assert small.texts("sam") == [WELL]
    assert (small.root / ".skywave/lore/chroma/current").read_bytes() == current


def test_a_newer_dump_replaces_only_what_changed(small, tmp_path):
    dump = tmp_path / "wiki.xml"
    dump.write_text(export({"Well": WELL, "Mill": MILL, "Inn": INN, "Pub": INN}), encoding="utf-8")
    assert small.add(dump).pages == 4
    assert (small.add(dump).pages, small.add(dump).unchanged) == (0, 4)
    dump.write_text(
        export({"Well": WELL, "Mill": "The mill has fallen down.", "Pub": "#REDIRECT [[Well]]"}),
        encoding="utf-8",
    )
    counts = small.add(dump)
    assert (counts.pages, counts.unchanged, counts.removed) == (1, 1, 2)
    renamed = tmp_path / "next month.xml"
    renamed.write_text(export({"Mill": MILL}), encoding="utf-8")
    small.add(renamed)
    dump.unlink()
    assert small.texts() == [MILL, WELL]


def test_remove_takes_a_title_or_a_file_and_add_brings_it_back(small):
    dump = small.write("in/wiki.xml", export({"Well (old)": WELL, "Mill": MILL}))
    small.note("Inn", INN)
    small.add(dump, small.root / "lore")
    assert "1 removed" in Skywave(small.root)("lore", "remove", "well").stdout
    assert small.texts() == [INN, MILL]
    small.add(dump)
    assert small.texts() == [INN, MILL, WELL]
    with small.index() as index:
        with pytest.raises(InputError, match='Did you mean "Mill"'):
            remove_pages(index, ["Mil"])
        with pytest.raises(InputError, match="lore folder is read again"):
            remove_pages(index, ["Inn"])
        assert remove_pages(index, [str(dump)]) == 2
    assert small.texts() == [INN]


def test_a_killed_add_resumes(small, tmp_path, monkeypatch):
    monkeypatch.setenv("SKYWAVE_CACHE", str(tmp_path / "cache"))
    pages = {f"Buoy {n}": f"Buoy {n}b rings out." for n in range(400)}
    dump = small.write("in/wiki.xml", export(pages))
    run = Skywave(small.root).start("lore", "add", dump)
    while not saved_pages(small) and run.poll() is None:
        time.sleep(0.01)
    run.kill()
    run.communicate()
    saved, embedded, embed = saved_pages(small), [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, text: embedded.append(text) or embed(self, text))
    counts = small.add(dump)
    assert saved > 0
    assert (counts.unchanged, counts.pages) == (saved, len(pages) - saved)
    assert len(embedded) <= len(pages) - saved
    assert sorted(small.texts()) == sorted(pages.values())


def saved_pages(small):
    try:
        with closing(
            sqlite3.connect(f"{(small.root / '.skywave/lore/pages.sqlite').as_uri()}?mode=ro", uri=True)
        ) as db:
            return db.execute("SELECT count(*) FROM pages").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


def test_a_newer_index_is_refused_clearly(small):
    small.knowledge()
    with closing(sqlite3.connect(small.root / ".skywave/lore/pages.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        small.knowledge()


def test_nothing_in_a_station_reaches_outside_it(small, tmp_path):
    private = tmp_path / "diary.md"
    private.write_text("My diary.", encoding="utf-8")
    small.note("Well", WELL)
    (small.root / "lore" / "link.md").symlink_to(private)
    (small.root / "lore" / "folder").symlink_to(tmp_path)
    small.write(".env", "CHROMA_SERVER_HTTP_PORT=not a port\nCHROMA_API_IMPL=no.such.Class\n")
    result = Skywave(small.root)("lore", "search", "diary")
    assert WELL in result.stdout
    assert "My diary" not in result.stdout
    assert result.stderr.count("is not followed") == 2


def test_every_bad_file_is_named_and_the_good_ones_are_kept(small):
    small.write("in/a.md", "---\nyeer: 2100\n---\nText.")
    small.write("in/b.md", WELL)
    small.write("in/c.xml", "<html></html>")
    small.write("in/d.pdf", "%PDF")
    stderr = Skywave(small.root)("lore", "add", "in", status=2).stderr
    for expected in (
        'a.md, line 2: the key "yeer" is unknown. Did you mean "year"?',
        "not a MediaWiki",
        "d.pdf",
    ):
        assert expected in stderr
    assert sorted(small.texts()) == sorted([WELL, "Text."])
    with pytest.raises(InputError, match=r'Did you mean "b\.md"'):
        small.add(small.root / "in/bb.md")
    with pytest.raises(InputError, match="not a lore file"):
        small.add(small.root / "in/d.pdf")


def test_a_truncated_dump_keeps_what_was_read_and_says_where_it_ended(small):
    whole = export({"Well": WELL, "Mill": MILL, "Inn": INN})
    small.add(small.write("in/wiki.xml", whole[:-60]))
    assert 'cut short at line 5. The pages up to "Mill" are kept' in small.reporter.warnings[-1]
    assert small.texts() == [MILL, WELL]
    small.add(small.write("in/wiki.xml", whole))
    small.add(small.write("in/wiki.xml", whole[:-60]))
    assert small.texts() == [INN, MILL, WELL]
