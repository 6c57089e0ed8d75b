import asyncio
import time
from datetime import UTC, datetime

import pytest

from skywave._broadcast.changes.messages import add_message
from skywave._broadcast.lock import sole_run
from skywave._broadcast.log import read_log
from skywave._broadcast.run.estimate import estimate
from skywave._broadcast.run.request import Request
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave.errors import InputError
from tests.support.crashes import log_of
from tests.support.model_server import ModelServer

START = "2090-01-04T08:00"


@pytest.fixture
def now(monkeypatch):
    def set_to(when):
        monkeypatch.setattr(time, "time", datetime.fromisoformat(when).replace(tzinfo=UTC).timestamp)

    return set_to


def hours_of(station):
    return sorted({f"{entry.at:%d %H}" for entry in read_log(station)})


def test_the_commands_write_and_print_a_broadcast(skywave):
    done = skywave("generate", "--hours", 2, "--scripts-only", "--start", START, "--dj", "Amos")
    assert "Segments: 8 (8 by house)" in done.stdout
    lines = skywave.json("log")
    assert [line["at"] for line in lines[:2]] == ["2090-01-04T08:00:00+00:00", "2090-01-04T08:15:00+00:00"]
    assert {"dj", "at", "kind", "text", "writer", "attempts", "lore", "story", "rumour"} <= set(lines[0])
    assert (lines[0]["dj"], lines[0]["kind"], lines[0]["writer"]) == ("amos", "time", "house")
    assert (
        lines[0]["text"][:30]
        in skywave("log", "--day", "2090-01-04", env={"PYTHONIOENCODING": "cp1252"}).stdout
    )


def test_appending_continues_the_same_broadcast(station, twin, write):
    write(start=START, hours=5, seed=7, segments_per_hour=3)
    write(days=1)
    write(twin, start=START, hours=29, seed=7, segments_per_hour=3)
    assert log_of(station) == log_of(twin)


def test_existing_hours_are_never_rewritten(station, write):
    write(start=START, hours=2)
    before = log_of(station)
    assert write(start=START, hours=3, seed=9).segments == 4
    assert log_of(station)[:8] == before
    with pytest.raises(InputError, match="--redo-from 2090-01-03T08:00"):
        write(start="2090-01-03T08:00", hours=1)


def test_ahead_tops_up_and_skips_what_is_past(station, write, now):
    now("2090-01-04T08:20")
    assert write(ahead=0.125).segments == 12
    assert write(ahead=0.125).segments == 0
    now("2090-01-04T09:10")
    assert write(ahead=0.125).segments == 4
    now("2090-01-20T15:59")
    write(ahead=0.08)
    assert hours_of(station) == ["04 08", "04 09", "04 10", "04 11", "20 15", "20 16"]


def test_redo_rewinds_the_world_and_keeps_messages(station, twin, write):
    write(start=START, hours=8)
    add_message(station, "Happy birthday, Sam", "2090-01-04T13:20")
    before = log_of(station)
    write(redo_from="2090-01-04T12:00")
    assert log_of(station) == before
    write(redo_from="2090-01-04T12:00", seed=5)
    after = log_of(station)
    assert after[:16] == before[:16]
    assert after[16:] != before[16:]
    assert [line["at"][11:16] for line in after if "Happy birthday, Sam" in line["text"]] == ["13:30"]


def test_a_second_run_for_the_same_dj_is_refused(station, skywave, write):
    with sole_run(station, "mabel"):
        assert "already generating" in skywave("generate", "--scripts-only", status=1).stderr
        assert write(dj="amos", hours=1).segments == 4


def test_a_dry_run_estimates_and_writes_nothing(station, skywave):
    said = skywave("generate", "--days", 30, "--dry-run").stdout
    assert "2,880" in said
    assert all(word in said for word in ("calls", "Cost", "Time", "Card space"))
    assert log_of(station) == []


def test_a_dry_run_leaves_room_on_the_card_for_talk_shows(station):
    revise_settings(station.root, shows=[{"preset": "debate", "at": "20:00"}])
    stations = load_station(station.root), station
    with ModelServer(lambda _: "") as server:
        request = Request(days=2, start=START, model="openai/test", api_base=server.url)
        with_shows, without = (asyncio.run(estimate(each, request)).card_bytes for each in stations)
    assert with_shows - without == pytest.approx(2 * 5.4e6, rel=0.1)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"days": 1, "hours": 1}, "cannot be used together"),
        ({"days": -1}, "--days cannot be"),
        ({"days": float("nan")}, "--days cannot be"),
        ({"days": 10**9}, "up to 1,100"),
        ({"segments_per_hour": 0}, "--segments-per-hour"),
        ({"start": "tomorrow"}, "not a date"),
        ({"start": "2140-01-01"}, "real date"),
        ({"dj": "mable"}, 'Did you mean "mabel"'),
        ({"voice": "pipe"}, 'Did you mean "piper"'),
        ({"redo_from": START}, "nothing to redo"),
        ({"model": "llama"}, "provider"),
        ({"model": "openai/x", "api_base": "localhost:80"}, "not a URL"),
        ({"model": "openai/unheard-of", "budget": 1}, "needs a price"),
    ],
)
def test_bad_requests_are_explained(write, flags, words):
    with pytest.raises(InputError, match=words):
        write(**flags)
