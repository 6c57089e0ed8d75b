import json
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from pydantic import ValidationError

import skywave
from _skyradio import card
from skywave._records.kinds import CARD_CODES, KINDS
from skywave._segments import any_brief, brief_class
from skywave._station.creation import create_station
from tests.support.planning import make_planner, plan, set_running_order

HOW_TO = (Path(__file__).parents[2] / "docs" / "contributing.md").read_text(encoding="utf-8")
PLACE = {"dj": "sam", "hour": 0, "slot": 0, "at": 0, "task": ""}


def test_the_codes_are_those_of_the_firmware_and_fit_the_card():
    released = "song jingle drama time alert message weather news story gossip lore music advert show"
    assert [CARD_CODES[name] for name in released.split()] == list(range(14))
    assert (card.SONG, card.TIME_CHECK, card.ALERT, card.MESSAGE) == (0, 3, 4, 5)
    assert all(3 <= kind.code <= 255 for kind in KINDS.values())


def test_a_stored_brief_comes_back_as_its_own_kind(station):
    briefs, _ = plan(make_planner(station, show_at=lambda hour: "debate"), 24)
    stored = [brief.model_dump_json(exclude_defaults=True) for brief in briefs]
    assert [any_brief().model_validate_json(text).root for text in stored] == briefs
    assert {type(brief) for brief in briefs} >= set(map(brief_class, ("time", "show", "story", "music")))


@pytest.mark.parametrize(
    "details", [{"kind": "news", "clock": (8, 0)}, {"kind": "time"}, {"kind": "music"}, {"kind": "sermon"}]
)
def test_a_brief_has_its_own_details_and_no_others(details):
    with pytest.raises(ValidationError):
        any_brief().model_validate(PLACE | details)


def test_the_three_edits_of_the_how_to_put_a_new_kind_on_air(tmp_path):
    section = HOW_TO.partition("## Adding a kind of segment")[2]
    row, module, frames = map(textwrap.dedent, re.findall(r"(?s)```\w+\n(.*?) *```", section)[:3])
    package = shutil.copytree(Path(skywave.__file__).parent, tmp_path / "code" / "skywave")
    station = create_station(tmp_path / "station", empty=True)
    set_running_order(station, "riddle = 50")

    def run(*arguments):
        env = os.environ | {"PYTHONPATH": str(package.parent)}
        command = [sys.executable, "-m", "skywave", *arguments]
        return subprocess.run(command, cwd=station.root, env=env, capture_output=True, text=True, check=False)

    table = package / "_records" / "kinds.py"
    table.write_text(table.read_text().replace("KINDS = {\n", f"KINDS = {{\n{row}"))
    generate = ("generate", "--start", "2027-01-04T08:00", "--hours", "2", "--scripts-only")
    refused = run(*generate)
    assert (
        refused.returncode and "_segments/riddle.py" in refused.stderr and "Traceback" not in refused.stderr
    )

    (package / "_segments" / "riddle.py").write_text(module)
    with (package / "_packs" / "village" / "world" / "frames-talk.toml").open("a") as file:
        file.write(frames)
    assert run(*generate).returncode == 0
    log = map(json.loads, run("log", "--json").stdout.splitlines())
    (riddle,) = (entry["text"] for entry in log if entry["kind"] == "riddle")
    assert re.match(r"(Here is a puzzle|Thinking caps on)\. What has keys and no door\?", riddle)
