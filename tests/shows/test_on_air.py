import json
from itertools import pairwise

import pytest

from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._store.overview import Overview
from tests.support.model_server import Failure
from tests.support.shows import chatter, speaker_of

START = ["--start", "2040-01-02T20:00", "--scripts-only"]
OTHER_KINDS = ["time", "weather", "alert", "news", "story", "gossip", "lore", "music", "advert"]


@pytest.fixture(autouse=True)
def daily_campaign(edit):
    edit("station.toml", "fallbacks = []", f"house_kinds = {json.dumps(OTHER_KINDS)}")
    edit("station.toml", "", '[[shows]]\npreset = "Campaign"\nat = "8pm"\nrounds = 4')
    edit("shows/campaign.toml", "season = 4", "season = 2")


def episodes(station):
    with Journal.of(station) as journal:
        return [
            each for each in Ledger(journal, "host").segments(0, END_OF_TIME) if each.brief.kind == "show"
        ]


def test_a_serial_airs_daily_with_a_recap_and_then_starts_a_new_tale(run, server, shows):
    server.answer = lambda request: (
        "They found the teapot." if "Summarize" in request.prompt else chatter(request)
    )
    run("generate", *START, "--hours", 49, "--jobs", 8, *server.flags())
    first, second, third = episodes(shows.station)
    assert [shows.station.local_time(each.brief.at).hour for each in (first, second, third)] == [20] * 3
    assert "Previously: They found the teapot." in second.script.lines[0].text
    assert "Previously" not in first.script.text + third.script.text
    assert "To be continued" in first.script.text and "To be continued" not in second.script.text
    latest, middle, earliest = shows.all()
    assert earliest.topic == middle.topic != latest.topic
    assert len({line.voice.piper for line in first.script.lines}) == 5
    hidden = [event for event in shows.events(earliest.id, viewer="*") if event.kind in ("whisper", "secret")]
    assert len(hidden) == 4 and not any(event.text in first.script.text for event in hidden)
    assert "whispers something to" in first.script.text


def test_with_no_model_the_slots_play_the_ordinary_running_order(run, shows):
    result = run("generate", *START, "--hours", 25)
    assert result.stderr.count("Talk shows need a model") == 1
    assert len(run("log", "--json").stdout.splitlines()) == 100 and not episodes(shows.station)


def test_a_broken_off_episode_is_resumed_and_a_redo_records_another(run, server, shows):
    server.answer = lambda request: Failure(404) if speaker_of(request) == "Pip" else chatter(request)
    run("generate", *START, "--hours", 1, *server.flags(), status=1)
    server.answer = chatter
    run("generate", "--resume")
    assert sum(speaker_of(request) == "Brunna" for request in server.requests) == 4
    run("generate", "--redo-from", START[1], "--scripts-only", *server.flags())
    assert [bool(info.airs_at) for info in shows.all()] == [True, False]


def test_a_planned_episode_resumed_with_the_house_writer_becomes_an_apology(run, server, shows):
    server.answer = lambda request: Failure(404)
    run("generate", *START, "--hours", 1, *server.flags(), status=1)
    run("generate", "--resume", "--model", "house")
    assert [each.script.writer for each in episodes(shows.station)] == ["house"]


def test_an_episodes_calls_count_in_what_the_hours_cost(run, server, edit, shows):
    edit("station.toml", "", '[writer.prices]\n"openai/test" = { input = 10, output = 10 }')
    result = run("generate", *START, "--hours", 1, *server.flags())
    with Journal.of(shows.station) as journal:
        spent = Overview(Ledger(journal, "host")).spending()
    assert spent.calls == len(server.requests) > 6
    assert f"${spent.cost:.4f}" in result.stdout


def test_an_episode_keeps_to_the_runs_jobs_and_budget(run, server, edit):
    edit("station.toml", "", '[writer.prices]\n"openai/test" = { input = 10, output = 10 }')
    server.delay = 0.02
    result = run("generate", *START, "--hours", 1, "--jobs", 1, "--budget", 0.09, *server.flags())
    requests = server.requests
    assert "Stopped at the budget" in result.stdout and 6 < len(requests) < 17
    assert all(earlier.ended <= later.began for earlier, later in pairwise(requests))
