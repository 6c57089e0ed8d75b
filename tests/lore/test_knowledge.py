"""What a DJ may know."""

import json
import threading

import pytest

from skywave._lore import knowledge as knowledge_module
from skywave._lore.stats import gather_stats
from tests.support.cli import Skywave
from tests.support.lore import SAM


@pytest.fixture
def world(small):
    small.note(
        "Old Well", "The well gives sweet water.\n\nIn 2250 it ran dry.\n\nNobody mourned it.", year=2100
    )
    small.note("Far Mill", "The mill grinds barley.", region="Uplands", kind="place", until=2190)
    small.note("Near Inn", "The inn serves eel pie.", region="the sedge reach")
    small.note("Glass Dome", "The dome keeps out the sea.", year=2205)
    small.note("Coast Road", "The road leads to the Glass Dome.")
    small.note("Hidden Door", "A door lies under the inn.", secret="true")
    small.note("Toll", "Everyone pays the IRON-LEGIONS.")
    small.write("djs/sam.toml", SAM + '[knowledge]\nforbidden = ["the Iron Legion"]\n')
    small.write("djs/all.toml", 'name = "All"\n[knowledge]\nsecrets = true\n')
    return small


def test_a_dj_knows_the_past_and_the_undated_and_hears_of_the_distant(world):
    known = {(each.text, each.hearsay) for each in world.passages("sam")}
    assert known == {
        ("The well gives sweet water.", False),
        ("The mill grinds barley.", True),
        ("The inn serves eel pie.", False),
    }
    sam = world.knowledge("sam")
    assert [each.title for each in sam.subjects()] == ["Far Mill", "Near Inn", "Old Well"]
    assert [(each.kind, each.until) for each in sam.about("far MILL")] == [("place", 2190)]
    assert not sam.about("Glass Dome")
    everything = world.passages("all")
    assert len(everything) == 8
    assert not any(each.hearsay for each in everything)


def test_stats_say_why_the_rest_is_hidden(world):
    world.knowledge()
    with world.index() as index:
        share = gather_stats(index, index.station.dj("sam")).share
    assert (share.known, share.hearsay) == (3, 1)
    assert share.hidden == {
        "are from after 2204": 2,
        "are secret": 1,
        "mention a forbidden subject": 1,
        "name a later page or a game": 1,
    }


def test_changing_the_dj_changes_what_is_known(world):
    assert "The dome keeps out the sea." not in world.texts("sam")
    world.write("djs/sam.toml", 'name = "Sam"\nyear = 2205\nregion = "Uplands"\n')
    hearsay = {each.title: each.hearsay for each in world.passages("sam")}
    assert (hearsay["Glass Dome"], hearsay["Far Mill"], hearsay["Near Inn"]) == (False, False, True)


def test_search_is_by_meaning_and_the_same_in_any_batch_or_process(world):
    queries = ["somewhere to get a drink from the ground", "flour", "a place to have supper"]
    together = world.knowledge("sam").search(queries, 3)
    assert [found[0].title for found in together] == ["Old Well", "Far Mill", "Near Inn"]
    alone = world.knowledge("sam")
    assert [alone.search([query], 3)[0] for query in reversed(queries)] == together[::-1]
    lines = Skywave(world.root).json("lore", "search", "flour", "--dj", "sam")
    assert lines == [each.model_dump() for each in together[1]]


def test_two_commands_can_index_one_fresh_station_at_once(world):
    runs = [
        Skywave(world.root).start("lore", "search", "flour", "--json", "--dj", dj) for dj in ("sam", "all")
    ]
    outputs = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs
    assert [json.loads(out.splitlines()[0])["title"] for out, _ in outputs] == ["Far Mill", "Far Mill"]


def test_answers_hold_still_while_the_lore_changes(world):
    before = world.knowledge("sam")
    world.note("Far Mill", "The mill is now a theatre.")
    assert "The mill is now a theatre." in world.texts("sam")
    assert before.search(["flour"], 1)[0][0].text == "The mill grinds barley."


def test_a_long_add_does_not_hold_up_a_search(world, monkeypatch):
    expected, found = world.texts("sam"), []
    monkeypatch.setattr(knowledge_module, "PATIENCE_SECONDS", 0)
    with world.index():
        reader = threading.Thread(target=lambda: found.extend(world.texts("sam")))
        reader.start()
        reader.join()
    assert found == expected
    assert "still being added" in world.reporter.warnings[-1]


def test_no_lore_gives_no_answers(small):
    knowledge = small.knowledge("sam")
    assert (knowledge.search(["a", "b"], 3), knowledge.subjects(), knowledge.about("a")) == ([[], []], (), [])


def test_a_large_wiki_gives_a_fixed_sample_of_castable_subjects(world, monkeypatch):
    monkeypatch.setattr(knowledge_module, "MAX_SUBJECTS", 1)
    assert world.knowledge("sam").subjects()[0].kind != "other"
