"""Bytes to text, in files, in names and in dumps."""

import gzip
import io

import pytest

from skywave._lore.readers.dump import read_articles
from skywave._support.files import decode_text, read_text
from tests.support.wiki import export

TEXTS = ["Zoë", "Café", "“Hi” – it’s £5…", "ÀÉÎÕÜ", "They ar✓e carried over the hill", "name = 'Привет'\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("text", TEXTS)
def test_short_and_odd_text_is_read_rightly(tmp_path, text):
    for encoding in ENCODINGS if max(text) < "\u2100" and "П" not in text else ENCODINGS[:-1]:
        (tmp_path / "note").write_bytes(text.encode(encoding))
        assert read_text(tmp_path / "note") == decode_text(text.encode(encoding)) == text, encoding


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("padding", range(3))
def test_a_dump_whose_accents_come_late_and_cross_its_blocks(encoding, padding):
    pages = {"Plain": "x" * (70_000 + padding), "Café": "It’s Zoë’s. “Né”" * 9000}
    saved = io.BytesIO(gzip.compress(export(pages).encode(encoding), 1))
    assert {each.title: each.text for each in read_articles(saved)} == pages


@pytest.mark.parametrize("name", ["station.toml", "djs/other.toml", "lore/note.md", "lore/wiki.xml"])
def test_a_file_in_another_encoding_is_named_with_the_cause(skywave, name):
    (skywave.folder / name).write_bytes('name = "こんにちは、世界。"\n'.encode("shift_jis"))
    stderr = " ".join(skywave("lore", "stats", status=2).stderr.split())
    assert name in stderr
    assert "not text in UTF-8, UTF-16 or Windows-1252" in stderr


def test_a_name_in_another_encoding_stops_nothing():
    assert decode_text("Song、.mp3".encode("shift_jis")) == "Song\ufffdA.mp3"
