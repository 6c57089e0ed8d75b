import pytest

from skywave._shows.shows import Shows
from skywave._station.creation import create_station
from skywave._store.journal import Journal
from tests.support.forked import Forked
from tests.support.model_server import ModelServer
from tests.support.shows import chatter
from tests.support.stations import without_links


@pytest.fixture
def station(tmp_path, monkeypatch):
    """Without lore, which most of these tests would only wait for."""
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    return without_links(create_station(tmp_path / "station", empty=True))


@pytest.fixture
def shows(station):
    with Journal.of(station) as journal:
        yield Shows(station, journal)


@pytest.fixture
def server():
    with ModelServer(chatter) as server:
        yield server


@pytest.fixture
def start(station):
    started = []

    def start(*arguments, stdin=""):
        started.append(Forked(station.root, *arguments, stdin=stdin))
        return started[-1]

    yield start
    for command in started:  # A failed test may leave one running.
        command.process.kill()


@pytest.fixture
def run(start):
    return lambda *arguments, status=0, stdin="": start(*arguments, stdin=stdin).wait(status)


@pytest.fixture
def edit(station):
    def edit(name, old, new):
        path = station.root / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1) if old else f"{text}\n{new}", encoding="utf-8")

    return edit
