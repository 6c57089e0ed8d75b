"""The house writer in a DJ's own manner, and in keeping with what it has just told."""

from skywave._segments import brief_class
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._writing.house import HouseWriter
from skywave._writing.house.manner import run_on
from tests.support.planning import HOUR, START, make_planner, plan, write

MASSACRE = "Raiders massacred the people of Tern Point."
MANNER = """name = "M"
[speech]
openers = ["Hark at this."]
sign_offs = ["Toodle-oo."]
after_loss = ["Lamps low."]
[examples]
lore = ["Gather round, you lot. The mill was built in a day."]
"""


def scripts(station, fact, **details):
    station = load_station(station.root)
    writer = HouseWriter(station, station.dj("mabel"))
    usual = {"dj": "mabel", "slot": 1, "kind": "lore", "form": "lore.event", "task": "Go.", "facts": (fact,)}
    hours = enumerate(range(START, START + 200 * HOUR, HOUR))
    values = {"subject": "the old days"}
    return [
        writer.word(brief_class("lore")(**usual, **details, hour=at, at=at, turn=turn, values=values))
        for turn, at in hours
    ]


def endings(heard, fact):
    return {script.partition(fact)[2].strip() for script in heard}


def test_habits_and_examples_are_heard_now_and_then(station):
    write(station, "djs/mabel.toml", MANNER)
    heard = scripts(station, "The dyke was raised by a yard.")
    for words in ("Hark at this.", "Gather round, you lot.", "Toodle-oo."):
        assert 0 < sum(words in script for script in heard) < 30
    assert not any("mill" in script or "Lamps low" in script for script in heard)


def test_a_loss_gets_no_light_ending_and_no_joke(station):
    write(station, "djs/mabel.toml", MANNER)
    light = endings(scripts(station, "It rained."), "It rained.")
    grave = endings(scripts(station, MASSACRE, aside="My hen is fat.", catchphrase="Ta-ra."), MASSACRE)
    assert "Lamps low." in grave and len(grave) > 5
    assert not grave & light
    assert not any("hen" in ending or "Ta-ra" in ending for ending in grave)


def test_a_greeting_comes_first_and_only_in_its_part_of_the_day(station):
    hello = "Evening, all."
    assert all(
        script.startswith(hello)
        for script in scripts(station, "It rained.", catchphrase=hello, setting="Evening, in winter.")
    )
    assert hello not in " ".join(scripts(station, "It rained.", catchphrase=hello, setting="Morning."))


def test_a_filler_runs_on_into_a_word_and_leaves_a_name_its_capital():
    assert (
        run_on("Mind you", "Count heads. Rose is in.", ["Rose is in."])
        == "Mind you, count heads. Rose is in."
    )
    assert run_on("Mind you", "Rose is in.", ["Rose is in."]) == "Mind you, Rose is in."


def test_a_lone_aside_is_heard_once_a_week_at_most(station):
    write(station, "djs/mabel.toml", 'name = "M"\nasides = ["My hen is fat."]')
    assert sum(bool(brief.aside) for brief in plan(make_planner(station), 8 * 24)[0]) == 2


def test_an_older_station_keeps_its_wordings(station):
    write(station, "djs/mabel.toml", 'name = "M"')
    revise_settings(station.root, writer={"latitude": None})
    assert endings(scripts(station, MASSACRE), MASSACRE) == endings(
        scripts(station, "It rained."), "It rained."
    )
