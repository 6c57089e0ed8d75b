"""A fan wiki about two games, heard by a DJ who lives in the first."""

import re

import pytest

from skywave._lore.proposals import MappingAdvice
from skywave._station.creation import create_station
from skywave._station.station import load_station
from skywave.errors import InputError
from tests.support.cli import Skywave
from tests.support.lore import SmallStation
from tests.support.wiki import export, game_wiki

LATER = (
    r"Meridian|Admiralty|Ysolde|Krake|Juniper|Cinder|clockwork|submarine|blackened|gone blind|granddaughter|"
    r"bell was saved|sea floor|22[1-9]\d"
)
OUTSIDE = r"Tidewrack|Paper Heron|\b201\d\b|player character|Jo Example|hit points|patch 1|Glimmer"
NEVER = re.compile(f"{LATER}|{OUTSIDE}|fast travel|harpoon|car park|three planks|screenshots")


@pytest.fixture
def wiki(small):
    small.add(small.write("in/wiki.xml", export(game_wiki())))
    return small


def test_later_eras_and_release_dates_are_unknown_even_with_no_mappings(wiki):
    assert not NEVER.findall(" ".join(f"{each.title} {each.text}" for each in wiki.passages("sam")))
    subjects = {each.title: each for each in wiki.knowledge("sam").subjects()}
    assert subjects["Eelmouth"].text.startswith("Eelmouth is a stilt town in Sedge Reach. Its houses")
    kinds = {
        "Odile Marsh": "person",
        "Ropewalk Market": "place",
        "Heron Watch": "faction",
        "Night of Bells": "event",
    }
    assert {title: subjects[title].kind for title in kinds} == kinds
    assert (subjects["Old Fenwick"].until, subjects["Chalk Steps"].hearsay) == (2188, True)
    assert "Timeline" not in subjects
    wiki.write("djs/later.toml", 'name = "Later"\nyear = 2240\n')
    later = " ".join(wiki.texts("later"))
    assert "clockwork gulls" in later
    assert not re.findall(OUTSIDE, later)


def test_proposed_mappings_can_be_pasted_as_they_are(wiki):
    output = Skywave(wiki.root)("lore", "stats", "--dj", "sam").stdout
    assert "Tidewrack II is set in 2240" in output
    assert re.search(r"Hidden: \d+ are from after 2204", output)
    wiki.set_rules(output[output.index("[lore.") :])
    rules = load_station(wiki.root).settings.lore
    assert (rules.categories["Tidewrack II *"].year, rules.infobox["games"]["Tidewrack"].year) == (2240, 2204)
    known = {each.title: each for each in wiki.passages("sam")}
    assert (known["Nettle Quill"].year, known["Nettle Quill"].region) == (2204, "Sedge Reach")
    assert "Eelmouth" in known
    assert "Captain Placeholder" not in known
    assert not NEVER.findall(" ".join(each.text for each in known.values()))
    with wiki.index() as index:
        assert MappingAdvice(index).proposals() == []


def test_mappings_apply_without_the_dump_and_a_misspelt_one_is_reported(wiki):
    (wiki.root / "in/wiki.xml").unlink()
    wiki.set_rules("""
        [lore.categories]
        "tidewrack_factions" = { secret = true }
        "Voice actors" = { exclude = false }
        "Tidewrak locations" = { year = 2300 }
        [lore.infobox.Location]
        "Gannet *" = { exclude = true }
        [lore.pages]
        "Juniper Slate" = { year = 2200, kind = "Faction" }
    """)
    known = {each.title: each for each in wiki.passages("sam")}
    assert not {"Heron Watch", "Corwin Pike"} & known.keys()
    assert "Jo Example" in known
    assert known["Juniper Slate"].kind == "faction"
    with wiki.index() as index:
        (warning,) = MappingAdvice(index).unmatched()
    assert 'matches no page. Did you mean "Tidewrack locations"?' in warning


@pytest.mark.parametrize(
    ("value", "advice"), [("2240", "write it as { year"), ("{ yeer = 2240 }", '"year"?')]
)
def test_a_wrong_mapping_says_how_to_write_it(small, value, advice):
    small.set_rules(f'[lore.categories]\n"Sequel" = {value}')
    with pytest.raises(InputError, match="line 3") as caught:
        load_station(small.root)
    assert advice in str(caught.value)


def test_later_eras_and_release_dates_never_air(tmp_path):
    station = SmallStation(create_station(tmp_path / "empty", empty=True).root)
    station.write("lore/wiki.xml", export(game_wiki()))
    skywave = Skywave(station.root)
    skywave("generate", "--dj", "sam", "--days", 7, "--scripts-only", "--start", "2027-01-04T00:00")
    log = skywave.json("log")
    assert not NEVER.findall(" ".join(f"{entry['text']} {entry['lore']}" for entry in log))
    for kind in ("story", "gossip", "lore"):
        aired = " ".join(entry["text"] for entry in log if entry["kind"] == kind)
        assert re.search("Odile|Bram|Nettle|Corwin|Hesper", aired), kind
