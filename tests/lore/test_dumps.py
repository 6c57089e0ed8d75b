"""Reading MediaWiki exports."""

import bz2
import gzip
import io
import lzma
import random

import py7zr
import pytest

from skywave._lore.readers.dump import MAX_PAGE_CHARACTERS, read_articles
from skywave._lore.readers.streams import DamagedError
from tests.support.wiki import export, page_xml

PAGES = {"Café": "The café’s door is green.", "Mill": "It grinds <b>barley</b> & oats."}
XML = export(PAGES)


def read(data):
    return {each.title: each.text for each in read_articles(io.BytesIO(data))}


def seven_zip(data, *names):
    buffer = io.BytesIO()
    with py7zr.SevenZipFile(buffer, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 1}]) as archive:
        for name in names or ["wiki.xml"]:
            archive.writestr(data, "placeholder")
            archive.files.files_list[-1]["filename"] = name
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, seven_zip])
def test_every_packing(pack):
    assert read(pack(XML.encode())) == PAGES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_as_an_editor_saved_it(encoding):
    saved = '\n<?xml version="1.0" encoding="utf-8"?>\n' + XML
    assert read(saved.replace("\n", "\r\n").encode(encoding)) == PAGES


def test_a_stray_windows_byte_spoils_nothing_else():
    saved = export({"Inn": "“Zoë”@s ✓", **PAGES}).encode().replace(b"@", b"\x92")
    assert read(saved) == {**PAGES, "Inn": "“Zoë”’s ✓"}


def test_a_declared_encoding_holds():
    saved = '<?xml version="1.0" encoding="windows-1251"?>' + export({"Река": "Тихая река."})
    assert read(saved.encode("cp1251")) == {"Река": "Тихая река."}


def test_the_newest_revision_of_articles_only():
    pages = (
        page_xml(
            "Mill",
            ("2019-01-01T00:00:00Z", "old"),
            ("2021-01-01T00:00:00Z", "new"),
            ("2020-01-01T00:00:00Z", "mid"),
        )
        + page_xml("Talk:Mill", "chat")
        + page_xml("Windmill", "#redirect [[Mill]]")
        + page_xml("Mühle", "#WEITERLEITUNG [[Mill]]")
    )
    assert read(export(pages).encode()) == {"Mill": "new", "Windmill": "", "Mühle": ""}


def test_an_old_schema_gives_namespaces_only_in_titles():
    pages = "".join(
        f"<page><title>{title}</title><revision><text>words</text></revision></page>"
        for title in ("Forum:Help", "User talk:Jo", "Tidewrack: Origins")
    )
    site = '<siteinfo><namespaces><namespace key="110">Forum</namespace></namespaces></siteinfo>'
    old = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/">{site}{pages}</mediawiki>'
    assert list(read(old.encode())) == ["Tidewrack: Origins"]


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: bz2.compress(data, 1)])
def test_a_truncated_archive_yields_its_first_pages(pack):
    chance = random.Random(1)
    packed = pack(export({f"P{n}": chance.randbytes(2000).hex() for n in range(100)}).encode())
    titles = []
    with pytest.raises(DamagedError, match="cut short"):
        for article in read_articles(io.BytesIO(packed[: len(packed) * 2 // 3])):
            titles.append(article.title)
    assert len(titles) > 30


def test_entities_do_nothing(tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("private", encoding="utf-8")
    for entity in (f'SYSTEM "{private.as_uri()}"', '"ha ha ha"'):
        with pytest.raises(DamagedError, match="entities"):
            read((f"<!DOCTYPE m [<!ENTITY e {entity}>]>" + XML.replace("green", "&e;")).encode())


def test_a_path_in_an_archive_writes_nothing(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(DamagedError, match="7z archive"):
        read(seven_zip(XML.encode(), "../escaped.xml"))
    assert [path.name for path in tmp_path.rglob("*")] == ["here"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"<mediawiki>" + b"<a>" * 100, "nested more than 32"),
        (b'<mediawiki a="' + b"x" * (MAX_PAGE_CHARACTERS + 1), "one XML tag"),
        (b"", "cut short"),
        (b"plain words", "XML is broken"),
        (b"BZh9 and then rubbish", "damaged"),
        (seven_zip(XML.encode())[:-40], "7z archive"),
        (seven_zip(XML.encode(), "a.xml", "b.xml"), "holds 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(data, reason):
    with pytest.raises(DamagedError, match=reason):
        read(data)


def test_an_oversized_page_is_marked_and_the_next_is_read():
    huge, mill = read_articles(
        io.BytesIO(export({"Huge": "x" * (MAX_PAGE_CHARACTERS + 1), "Mill": "ok"}).encode())
    )
    assert (huge.too_long, huge.text, mill.text) == (True, "", "ok")
