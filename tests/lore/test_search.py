"""ChromaDB does the finding, in small collections and in large ones, for several commands at once."""

import shutil
import signal
import time

import numpy as np
import pytest

from skywave._lore import search
from skywave._lore.index.chroma import import_chromadb
from skywave._lore.index.embedding import Embedder
from tests.support.forked import Forked

THINGS = ("well", "mill", "ferry", "bakery", "bell", "orchard", "kiln", "library", "bridge", "forge")
QUERIES = ["fresh bread", "crossing the river", "books"]


@pytest.fixture
def asked(monkeypatch):
    """The options of each `collection.query`."""
    collection, calls = import_chromadb().Collection, []
    query = collection.query
    monkeypatch.setattr(
        collection, "query", lambda *args, **options: calls.append(options) or query(*args, **options)
    )
    return calls


@pytest.fixture
def town(small):
    for number in range(60):
        text = f"The {THINGS[number % 10]} stands beside the {THINGS[number // 6]}."
        small.note(f"Lot {number}", text, year=2100 + number * 2, secret=number % 7 == 3)
    return small


def by_comparing_all(town, year, limit):
    embedder = Embedder()
    with town.index() as index:
        chunks = [each for each in index.snapshot().chunks() if each.year <= year and not each.secret]
    vectors = np.array([embedder.embed(each.embedded_text) for each in chunks], int)
    orders = (np.argsort(-vectors @ embedder.embed(query), kind="stable") for query in QUERIES)
    return [[chunks[number].title for number in order[:limit]] for order in orders]


def titles(town, year, limit):
    town.write("djs/sam.toml", f'name = "Sam"\nyear = {year}\n')
    return [[each.title for each in found] for found in town.knowledge("sam").search(QUERIES, limit)]


def test_year_and_secrecy_are_filters_of_the_query(town, asked):
    assert titles(town, 2150, 5) == by_comparing_all(town, 2150, 5)
    assert asked[-1]["where"] == {"$and": [{"year": {"$lte": 2150}}, {"secret": {"$ne": True}}]}
    assert asked[-1]["n_results"] == 20


@pytest.mark.parametrize(
    ("year", "limit", "narrowed_by"),
    [(2200, 3, None), (2102, 1, "ids"), (2102, 9, "ids"), (2116, 9, "where")],
)
def test_each_way_of_asking_a_large_collection_finds_the_same(
    town, asked, monkeypatch, year, limit, narrowed_by
):
    for name, value in {"SMALL_COLLECTION": 50, "FEWEST_UNFILTERED": 5, "MOST_UNFILTERED": 40}.items():
        monkeypatch.setattr(search, name, value)
    assert titles(town, year, limit) == by_comparing_all(town, year, limit)
    assert next((name for name in ("ids", "where") if asked[-1][name]), None) == narrowed_by


def test_many_forbidden_hits_do_not_crowd_out_the_rest(town):
    town.write("djs/sam.toml", f'name = "Sam"\n[knowledge]\nforbidden = {list(THINGS)}\n')
    town.note("Sky", "Clouds drift by.")
    assert [each.title for each in town.knowledge("sam").search(["the mill by the well"], 1)[0]] == ["Sky"]


def test_searches_and_changes_run_side_by_side_and_leave_one_snapshot(town):
    held = town.knowledge("sam")
    notes = [town.write(f"in/{name}.txt", f"The {name} sells bread and books.") for name in ("shop", "stall")]
    runs = [Forked(town.root, "lore", "add", note) for note in notes]
    runs += [Forked(town.root, "lore", "search", "bread") for _ in range(2)]
    assert all("bakery" in run.wait().stdout for run in runs[2:])
    for run in runs[:2]:
        run.wait()
    assert "Shop" not in {each.title for each in held.search(["a shop"], 200)[0]}
    del held
    assert {each.title for each in town.knowledge().search(["sells bread and books"], 2)[0]} == {
        "Shop",
        "Stall",
    }
    town.knowledge()
    assert len(list(town.root.glob(".skywave/lore/chroma/*/chroma.sqlite3"))) == 1


def test_a_station_that_was_copied_is_rebuilt_with_the_same_answers(town, tmp_path):
    expected = titles(town, 2150, 5)
    theirs = {path.name for path in town.root.glob(".skywave/lore/chroma/*/")}
    town.root = shutil.copytree(town.root, tmp_path / "copy")
    assert titles(town, 2150, 5) == expected
    assert theirs.isdisjoint(path.name for path in town.root.glob(".skywave/lore/chroma/*/"))


def test_a_kill_while_the_collection_is_filled_leaves_the_log_the_same(station, tmp_path):
    arguments = ("generate", "--hours", 6, "--start", "2090-01-01T06:00", "--scripts-only", "--resume")
    twin = shutil.copytree(station.root, tmp_path / "twin")
    run = Forked(twin, *arguments)
    while run.process.is_alive() and not any(twin.glob(".skywave/lore/chroma/*/chroma.sqlite3")):
        time.sleep(0.005)
    run.process.kill()
    run.wait(-signal.SIGKILL)
    for each in [Forked(folder, *arguments) for folder in (twin, station.root)]:
        each.wait()
    killed, undisturbed = (Forked(folder, "log", "--json").wait().stdout for folder in (twin, station.root))
    assert killed == undisturbed
    assert len(killed.splitlines()) == 24
