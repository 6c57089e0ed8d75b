"""A month with the house writer, through the real command, with the host far from the station's zone."""

import json
import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from skywave._records.kinds import FILLERS
from skywave._station.creation import create_station
from tests.support.cli import Skywave
from tools.repetition import measure

ZONE = ZoneInfo("America/New_York")
ELSEWHERE = {"TZ": "Asia/Kathmandu"}
DIAL = ("twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")


@pytest.fixture(scope="module")
def radio(tmp_path_factory):
    station = create_station(tmp_path_factory.mktemp("month") / "station")
    path = station.root / "station.toml"
    settings = re.sub(r'(?m)^timezone = ".*"', f'timezone = "{ZONE.key}"', path.read_text(encoding="utf-8"))
    path.write_text(settings, encoding="utf-8")
    return Skywave(station.root)


def broadcast(radio, dj, start, *length):
    radio("generate", "--dj", dj, "--start", start, *length, "--scripts-only", "--seed", 7, env=ELSEWHERE)
    lines = radio("log", "--dj", dj, "--json", env=ELSEWHERE).stdout.splitlines()
    return [{**line, "at": datetime.fromisoformat(line["at"])} for line in map(json.loads, lines)]


def assert_true_time_checks(log):
    checks = [line for line in log if line["kind"] == "time"]
    assert {later["at"] - line["at"] for line, later in pairwise(checks)} == {timedelta(hours=1)}
    for line in checks:
        local = line["at"].astimezone(ZONE)
        half = "in the morning" if local.hour < 12 else "in the afternoon|in the evening|at night"
        said = {0: "midnight", 12: r"\bnoon"}.get(
            local.hour, rf"\b{DIAL[local.hour % 12]}( o'clock)? ({half})"
        )
        assert local.minute == 0
        assert re.search(said, line["text"], re.IGNORECASE), line
        assert "Rain Barrel Radio" in line["text"]


# One test, because parallel workers would each generate the month again.
def test_a_month_is_worth_hearing(radio):
    log = broadcast(radio, "mabel", "2027-03-01T00:00", "--days", 30)
    assert len(log) == 30 * 24 * 4
    for day in range(30):
        kinds = Counter(line["kind"] for line in log[day * 96 : (day + 1) * 96])
        assert kinds["time"] == 24
        assert kinds["weather"] >= 4
        assert kinds["news"] >= 1
    kinds = Counter(line["kind"] for line in log)
    assert set(kinds) == {"time", "weather", "alert", *FILLERS}
    assert max(kinds.values()) <= 0.35 * len(log)

    stories = defaultdict(list)
    for line in log:
        if line["story"]:
            stories[line["story"]["id"]].append(line["story"])
    for acts in stories.values():
        assert [act["act"] for act in acts] == list(range(1, len(acts) + 1))
        assert not any(act["final"] for act in acts[:-1])
    assert sum(acts[-1]["final"] for acts in stories.values()) >= 20
    assert any(acts[0]["timeline"] != acts[-1]["timeline"] for acts in stories.values())
    assert {acts[0]["timeline"] for acts in stories.values()} == {"daily", "weekly", "monthly", "yearly"}

    def rumours(lines, *stages):
        return {
            line["rumour"]["id"] for line in lines if line["rumour"] and line["rumour"]["stage"] in stages
        }

    begun = rumours(log[: 21 * 96], "started")
    assert len(begun) >= 21
    assert len(begun & rumours(log, "confirmed", "debunked")) >= 0.8 * len(begun)

    scripts = [line["text"] for line in log if line["kind"] != "time"]
    assert len(set(scripts)) == len(scripts)
    assert measure(scripts).five_grams <= 0.06
    assert not any("2027" in line["text"] for line in log)
    assert any("2140" in line["text"] for line in log)

    assert_true_time_checks(log)
    spring = [line for line in log if line["kind"] == "time" and line["at"].day == 14]
    assert [line["at"].hour for line in spring[:4]] == [0, 1, 3, 4]
    assert "gone forward" in spring[2]["text"]

    autumn = broadcast(radio, "amos", "2027-11-06T23:00", "--hours", 15)
    assert_true_time_checks(autumn)
    assert [line["at"].hour for line in autumn[:20:4]] == [23, 0, 1, 1, 2]
    assert "gone back" in autumn[12]["text"]
