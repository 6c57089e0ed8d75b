"""One browser and one studio for this folder. The tests share a station, so each keeps to its own hours."""

import shutil

import pytest

from skywave._station.station import load_station
from skywave._station.times import parse_time
from tests.support.programs import find_program
from tests.support.studio import RunningStudio, chromium


@pytest.fixture(scope="package")
def browser(recorded):
    """Playwright keeps an event loop running in this thread, so it must end before other folders' tests."""
    if not find_program("chromium"):
        pytest.skip("chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """`page.context.new_page()` is another window of the same browser."""
    context = browser.new_context(timezone_id="America/Los_Angeles", locale="en-GB", reduced_motion="reduce")
    context.set_default_timeout(120_000)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture(scope="package")
def live_station(recorded, tmp_path_factory):
    return load_station(shutil.copytree(recorded.root, tmp_path_factory.mktemp("live") / "station"))


@pytest.fixture(scope="package")
def live(browser, live_station, speech):
    """The studio of `live_station`. It has a friends' link too."""
    with RunningStudio(live_station.root, "--allow-host", "radio.example", env=speech.env) as running:
        yield running


@pytest.fixture
def hour_at(recorded):
    return lambda time: parse_time(time, recorded.zone)
