import shutil

import pytest

from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._station.station import load_station
from skywave._support.tasks import run_to_end
from tests.support.speech_servers import SpeechServer
from tests.support.studio import RunningStudio, small_station


@pytest.fixture(scope="session")
def speech():
    with SpeechServer() as server:
        yield server


@pytest.fixture(scope="session")
def recorded(tmp_path_factory, speech):
    """From Monday 4 January 2027, 08:00: one voiced hour, then two days of scripts. Copy it to change it."""
    station = small_station(tmp_path_factory.mktemp("studio") / "station")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKYWAVE_EDGE_URL", speech.edge_url)
        run_to_end(generate(station, Request(start="2027-01-04T08:00", hours=1)))
    run_to_end(generate(station, Request(start="2027-01-04T09:00", days=2, scripts_only=True)))
    return station


@pytest.fixture
def station(recorded, tmp_path):
    return load_station(shutil.copytree(recorded.root, tmp_path / "station"))


@pytest.fixture(scope="session")
def shared_station(recorded, tmp_path_factory):
    return load_station(shutil.copytree(recorded.root, tmp_path_factory.mktemp("shared") / "station"))


@pytest.fixture(scope="session")
def studio(shared_station, speech):
    """One for all the tests that can share it. It needs links, as if others could reach it."""
    env = {**speech.env, "OPENAI_API_KEY": "sk-never-in-a-browser"}
    with RunningStudio(shared_station.root, "--allow-host", "radio.example", env=env) as running:
        yield running
