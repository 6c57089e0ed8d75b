"""Archives since 0.2.0 hold a second station: links, callers, shifts, requests, a drafted world, a rename."""

import json
import shutil

import numpy as np
import pytest

import skywave
from skywave._radio.transport.keys import stored_key
from skywave._studio.links import folder_id
from tests.support.cli import Skywave
from tests.support.radio import read_wav
from tests.support.released import ARCHIVES, has_all_of, unpack
from tests.support.studio import RunningStudio


@pytest.fixture(
    params=[path for path in ARCHIVES if not path.name.startswith("0.1.")], ids=lambda path: path.name
)
def stored(request, tmp_path):
    return unpack(request.param, tmp_path) / "talking"


@pytest.fixture
def expected(stored):
    return json.loads((stored / "expected.json").read_text(encoding="utf-8"))


def test_every_kind_of_talk_is_in_the_log_and_the_drafted_world_goes_on(stored, expected):
    command = Skywave(stored / "station")
    assert {"link", "request", "handover", "caller", "monologue"} <= {
        line["kind"] for line in expected["log"]
    }
    assert has_all_of(command.json("log", "--links"), expected["log"])
    assert has_all_of(command.json("music", "list"), expected["music"])
    assert "Kit" in command("request", "--list").stdout
    command("generate", "--days", 1, "--scripts-only")
    added = command.json("log", "--links")[len(expected["log"]) :]
    assert any(line.get("presenter") == "host" for line in added)
    assert any("Eel Market" in line["lore"] for line in added if line["kind"] == "news")


def test_the_checkpoint_carries_on_without_the_journal(stored, expected):
    (stored / "station" / ".skywave" / "journal.sqlite").unlink()
    summary = skywave.Station(stored / "station").generate(hours=1, scripts_only=True)
    assert summary.start.timestamp() == expected["log"][-1]["hour"] + 3600


def test_the_card_with_links_plays(stored):
    skywave.listen(stored / "card", stored / "heard.wav", at="2090-01-04T08:00", seconds=3)
    assert np.std(read_wav(stored / "heard.wav")) > 500


def test_the_owner_keeps_their_link_their_nightly_plan_and_their_radio(stored, expected, home):
    shutil.copytree(stored / "home", home, dirs_exist_ok=True)
    then, now = expected["studio"]["folder_id"], folder_id((stored / "station").resolve())
    for path in list((home / "studio").glob(f"{then}.*")):
        path.rename(path.with_name(path.name.replace(then, now)))
    with RunningStudio(stored / "station") as studio:
        assert studio.tokens[0] == expected["studio"]["token"]
        assert studio.get("nightly")["plan"].items() >= expected["studio"]["nightly"].items()
    assert stored_key("den") == json.loads((stored.parent / "board" / "settings.json").read_bytes())["key"]
