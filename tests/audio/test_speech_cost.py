"""Hosted speech on the bill, through the real commands."""

import asyncio
import re

import pytest

from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave.errors import InputError
from tests.support.sound import with_sound

HOURS = (
    "generate",
    "--start",
    "2027-01-04T08:00",
    "--hours",
    2,
    "--segments-per-hour",
    4,
    "--voice",
    "hosted",
)


def dollars(result):
    return float(re.search(r"Cost: +(?:about )?\$([\d.]+)", result.stdout)[1])


def bought(speech):
    """At a dollar for 1,000 characters."""
    return sum(len(request["input"]) for request in speech.requests) / 1000


def test_it_is_estimated_counted_kept_within_the_budget_and_bought_once(skywave, station, speech):
    with_sound(station, f'speech = {{ api_base = "{speech.api_base}", price = 1000 }}')
    estimate = dollars(skywave(*HOURS, "--dry-run"))
    budget = round(estimate * 0.75, 2)

    stopped = skywave(*HOURS, "--budget", budget)
    assert "Stopped at the budget" in stopped.stdout + stopped.stderr
    assert 0 < dollars(stopped) == pytest.approx(bought(speech))
    assert dollars(stopped) <= budget

    assert dollars(stopped) + dollars(skywave("generate", "--resume")) == pytest.approx(bought(speech))
    assert len(speech.requests) == len(skywave.json("log"))
    assert estimate == pytest.approx(bought(speech), rel=0.3)
    with Journal.of(station) as journal:
        assert Overview(Ledger(journal, "mabel")).spending().cost == pytest.approx(bought(speech))


def test_the_sync_of_a_nightly_run_keeps_to_its_budget(skywave, station, speech, tmp_path):
    table = f'speech = {{{{ api_base = "{speech.api_base}", price = 1000, model = "openai/{{}}" }}}}'
    request = Request(ahead=0.01, segments_per_hour=2, voice="hosted")
    asyncio.run(generate(with_sound(station, table.format("old")), request))
    with_sound(station, table.format("new"))
    speech.requests.clear()
    result = skywave("month", tmp_path / "card", "--ahead", 0.01, "--budget", 0.001)
    assert speech.requests == []
    assert "as they were last voiced" in result.stderr


def test_a_budget_refuses_speech_with_no_price_before_anything_is_written(station, speech):
    station = with_sound(station, f'speech = {{ api_base = "{speech.api_base}", model = "openai/mine" }}')
    with pytest.raises(InputError, match="needs a price"):
        asyncio.run(generate(station, Request(hours=1, voice="hosted", budget=1)))
    with Journal.of(station) as journal:
        assert Ledger(journal, "mabel").run() is None
