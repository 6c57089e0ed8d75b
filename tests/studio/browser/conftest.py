"""One browser and one studio for this folder. The tests share a station, so each keeps to its own hours."""

import shutil

import pytest

from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._station.times import parse_time
from tests.support.programs import find_program
from tests.support.studio import RunningStudio, chromium

# Wood grain and shadows are dear to paint, and move nothing.
NO_VENEER = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`* { background-image: none !important; box-shadow: none !important;
        text-shadow: none !important; filter: none !important; caret-color: transparent !important }`);
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="package")
def browser(recorded):
    """Playwright keeps an event loop running in this thread, so it must end before other folders' tests."""
    if not find_program("chromium"):
        pytest.skip("chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def context(browser, live):
    """Shared for the sake of its caches. `page` cleans up after each test."""
    shared = browser.new_context(
        timezone_id="America/Los_Angeles",
        locale="en-GB",
        reduced_motion="reduce",
        device_scale_factor=0.5,  # The same layout, for a quarter of the painting.
    )
    shared.set_default_timeout(120_000)
    shared.add_init_script(NO_VENEER)
    shared.new_page().goto(live.url)  # It is not let in, but keeps the site's process alive.
    return shared


@pytest.fixture
def page(context):
    """`page.context.new_page()` is another window of the same browser."""
    errors = []
    listeners = {
        "weberror": lambda error: errors.append(error.error),
        "console": lambda message: "Content Security" in message.text and errors.append(message.text),
    }
    for event, listener in listeners.items():
        context.on(event, listener)
    yield context.new_page()
    for window in context.pages[1:]:
        window.evaluate("location.protocol === 'http:' && localStorage.clear()")
        window.close()
    for event, listener in listeners.items():
        context.remove_listener(event, listener)
    context.unroute_all()
    context.set_offline(False)
    context.clear_cookies()
    assert errors == []


@pytest.fixture(scope="package")
def live_station(recorded, tmp_path_factory):
    folder = shutil.copytree(recorded.root, tmp_path_factory.mktemp("live") / "station")
    revise_settings(folder, sound={"speech": {"retries": 0}})
    return load_station(folder)


@pytest.fixture(scope="package")
def live(browser, live_station, speech):
    """The studio of `live_station`. It has a friends' link too."""
    env = {**speech.env, "SKYWAVE_HOME": str(live_station.root.with_name("home"))}
    with RunningStudio(live_station.root, "--allow-host", "radio.example", env=env) as running:
        yield running


@pytest.fixture
def terminal(live_station, monkeypatch):
    """`live_station`, for the test to work on as the same user would from a terminal."""
    monkeypatch.setenv("SKYWAVE_HOME", str(live_station.root.with_name("home")))
    return load_station(live_station.root)


@pytest.fixture
def hour_at(recorded):
    return lambda time: parse_time(time, recorded.zone)
