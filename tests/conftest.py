import os

import pytest
from hypothesis import settings

from skywave._station.creation import create_station
from tests.support.cli import Skywave
from tests.support.programs import LOCAL_TOOLS, find_program
from tests.support.stations import without_links

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
Skywave.forks = True


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail any test that would be skipped.")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if not find_program(program):
                pytest.skip(f"{program} is not installed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is forbidden: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_own_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKYWAVE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{LOCAL_TOOLS}")
        for name in list(os.environ):
            if name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL", "_AUTH_TOKEN")) or name == "SKYWAVE_KEY":
                patch.delenv(name)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test's own per-user settings. Downloads and tunes stay shared, since they never change."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SKYWAVE_HOME", str(folder))
    return folder


@pytest.fixture
def station(tmp_path, monkeypatch):
    """A fresh copy of the bundled station, in UTC. It has no links, which most tests would only wait for."""
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    return without_links(create_station(tmp_path / "station"))


@pytest.fixture
def skywave(station):
    return Skywave(station.root)
