"""The house writer in a DJ's own manner, and in keeping with what it has just told."""

from skywave._segments import brief_class
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._writing.house import HouseWriter
from tests.support.planning import HOUR, START, write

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


def test_an_older_station_keeps_its_wordings(station):
    write(station, "djs/mabel.toml", 'name = "M"')
    revise_settings(station.root, writer={"latitude": None})
    assert endings(scripts(station, MASSACRE), MASSACRE) == endings(
        scripts(station, "It rained."), "It rained."
    )
