from functools import partial

import pytest

from skywave._shows.shows import Shows
from skywave._station.creation import create_station
from skywave._store.journal import Journal
from tests.support.model_server import ModelServer
from tests.support.shows import Forker, chatter


@pytest.fixture
def station(tmp_path, monkeypatch):
    """Without lore, which most of these tests would only wait for."""
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    return create_station(tmp_path / "station", empty=True)


@pytest.fixture
def shows(station):
    with Journal.of(station) as journal:
        yield Shows(station, journal)


@pytest.fixture
def server():
    with ModelServer(chatter) as server:
        yield server


@pytest.fixture
def forker():
    forker = Forker()
    yield forker
    forker.close()


@pytest.fixture
def run(forker, station):
    return partial(forker, station.root)


@pytest.fixture
def edit(station):
    def edit(name, old, new):
        path = station.root / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1) if old else f"{text}\n{new}", encoding="utf-8")

    return edit
