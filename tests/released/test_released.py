"""What each release stored must still open, whole, and what it offered must still be there."""

import json
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

import skywave
from skywave._lore.knowledge import open_knowledge
from skywave._music.collection import listed_tracks
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from tests.support.cli import Skywave
from tests.support.interface import interface
from tests.support.radio import read_wav
from tests.support.released import ARCHIVES, has_all_of, unpack


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name)
def stored(request, tmp_path):
    return unpack(request.param, tmp_path)


@pytest.mark.parametrize("offered", sorted(Path(__file__).parent.glob("*.txt")), ids=lambda path: path.name)
def test_no_command_flag_route_or_python_name_has_gone(offered):
    assert not set(offered.read_text(encoding="utf-8").splitlines()) - set(interface())


def test_the_station_opens_and_goes_on(stored):
    expected = json.loads((stored / "expected.json").read_text())
    command = Skywave(stored / "station")
    assert has_all_of(command.json("log"), expected["log"])
    assert has_all_of(command.json("show", "story", "--resume"), expected["shows"])
    station = load_station(stored / "station")
    assert [track.song.title for track in listed_tracks(station)] == ["Four Notes"]
    assert open_knowledge(station, station.dj()).search(["lighthouse"], 1)[0][0].title == "Gull Rock"
    assert skywave.Station(station.root).generate(hours=2, scripts_only=True).segments == 8


def test_what_was_spent_can_still_be_counted(stored):
    station = load_station(stored / "station")
    with Journal.of(station) as journal:
        assert Overview(Ledger(journal, station.dj().id)).spending().calls > 0


def test_the_checkpoint_carries_on_without_the_journal(stored):
    (stored / "station" / ".skywave" / "journal.sqlite").unlink()
    last_hour = json.loads((stored / "expected.json").read_text())["log"][-1]["hour"]
    summary = skywave.Station(stored / "station").generate(hours=1, scripts_only=True)
    assert summary.start.timestamp() == last_hour + 3600


def test_the_card_plays_and_takes_a_sync(stored):
    skywave.listen(stored / "card", stored / "heard.wav", at="2090-01-04T08:00", seconds=3)
    assert np.std(read_wav(stored / "heard.wav")) > 500
    stocked = skywave.Station(stored / "station").sync(stored / "card", verify=True)
    assert list(stocked.values()) == [datetime.fromisoformat("2090-01-04T09:00Z")]
