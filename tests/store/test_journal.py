import sqlite3
from contextlib import closing

import pytest

from skywave._store.journal import Journal, JournalClosed
from skywave.errors import SkywaveError


def message(text):
    return "INSERT INTO messages (dj, at, text) VALUES ('a', 1, ?)", (text,)


def texts(path):
    with Journal(path) as journal:
        return [row[0] for row in journal.read("SELECT text FROM messages ORDER BY id")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.sqlite"


def test_closing_drains_the_queue_and_a_later_write_raises(path):
    with Journal(path) as journal:
        for number in range(500):
            journal.write(message(str(number)))
    assert texts(path) == [str(number) for number in range(500)]
    with pytest.raises(JournalClosed):
        journal.write(message("late"))


def test_a_failed_write_is_undone_whole_and_cannot_go_unnoticed(path):
    with pytest.raises(SkywaveError, match="NOT NULL"), Journal(path) as journal:
        journal.write(message("kept")).result()
        journal.write(message("half"), message(None))
    assert texts(path) == ["kept"]


def test_a_newer_journal_is_refused(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(SkywaveError, match="newer Skywave"):
        Journal(path)


def test_a_damaged_journal_is_explained_and_left_alone(path):
    path.write_bytes(b"not a database " * 100)
    with pytest.raises(SkywaveError, match=r"damaged.*checkpoint"):
        Journal(path)
    assert path.read_bytes() == b"not a database " * 100
