"""A real `skywave studio` on loopback, and a real browser for it."""

import json
import random
import re
import signal
import subprocess
import time
from contextlib import contextmanager

import httpx

from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from tests.support.cli import Skywave
from tests.support.obliging import FILLER
from tests.support.programs import find_program

PATIENCE_SECONDS = 180
QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--process-per-site",
    "--enable-features=NetworkServiceInProcess2",
    # The browser's own pages would cost as much as the studio's. This replaces Playwright's list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,PaintHolding,"
    "MediaRouter,DialMediaRouteProvider,GlobalMediaControls,Translate,OptimizationHints,HttpsUpgrades",
]


class RunningStudio:
    """Use it in a `with`. `owner` is a client with the owner's token."""

    def __init__(self, folder, *flags, env=None):
        self._command, self._flags, self._env = Skywave(folder), flags, env
        self.port = 0

    def __enter__(self):
        self.process = self._command.start(
            "studio", "--no-open", "--port", self.port, *self._flags, env=self._env
        )
        printed = ""
        while "Ctrl-C" not in printed:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            printed += line
        links = re.findall(r":(\d+)/\?token=(\S+)", printed)
        self.port, self.tokens = int(links[0][0]), [token for _, token in links]
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.url}/?token={self.tokens[0]}"
        self.owner = self.client(self.tokens[0])
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def stop(self, how=signal.SIGTERM):
        """Its jobs share its standard error, so this returns only when they have all gone too."""
        self.owner.close()
        self.process.send_signal(how)
        try:
            _, errors = self.process.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise
        assert "Traceback" not in errors, errors
        return self.process.returncode

    def start_again(self):
        self.__enter__()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/", headers=headers, timeout=PATIENCE_SECONDS, trust_env=False
        )

    def get(self, path, **query):
        return self.owner.get(path, params=query).raise_for_status().json()

    def send(self, method, path, **body):
        response = self.owner.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.json()

    def wait_for(self, topic, wanted, after=0):
        """The first event of the topic after that id for which `wanted` holds."""
        for _, event in read_events(self.owner, "events", after):
            if event["topic"] == topic and wanted(event):
                return event
        raise AssertionError("The stream ended.")

    def run_job(self, lane, method, path, **body):
        after = self.get("activity")["id"]
        self.send(method, path, **body)
        return self.wait_for(f"job:{lane}", lambda job: job["state"] != "running", after)


def read_events(client, path, after=0, **query):
    """(id, event) pairs, as they come."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    with client.stream("GET", path, params=query, headers={"Last-Event-ID": str(after)}) as response:
        response.raise_for_status()
        for line in response.iter_lines():
            assert time.monotonic() < deadline, "The awaited event never came."
            if line.startswith("id: "):
                number = int(line[4:])
            elif line.startswith("data: "):
                yield number, json.loads(line[6:])


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_program("chromium"), args=QUIET_CHROMIUM)
        yield browser
        browser.close()


MARKUP = '<img src=x onerror="document.title=1">'
SECRET_LORE = "The lighthouse keeper hid the silver spoons under the third stair."


def small_station(folder):
    """One DJ, `host`, and little to index. Its name and its lore hold markup."""
    station = create_station(folder, empty=True)
    revise_settings(folder, name="Radio <b>Test</b>", timezone="Asia/Kolkata", voice="edge", talk="quiet")
    lore = station.child("lore")
    (lore / "harbour.md").write_text("# Gull Harbour\n\nGull Harbour is a fishing town.\n", encoding="utf-8")
    (lore / "spoons.md").write_text(
        f"---\nsecret: true\n---\n# The Spoons\n\n{SECRET_LORE}\n", encoding="utf-8"
    )
    return load_station(folder)


def chatty(request):
    """A model for shows: fresh words for each turn, and nothing for the bible."""
    if "Reply in JSON" in request.prompt:
        return '{"entries": []}'
    return f"I {' '.join(random.Random(request.prompt).sample(FILLER, 12))}."
