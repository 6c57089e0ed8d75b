"""Each provider's own way of saying no, through the real litellm."""

import asyncio

import pytest

from skywave._station.settings.station_file import WriterSettings
from skywave._support.bill import BudgetSpent
from skywave._support.endpoints import Route
from skywave._writing.models.client import ModelClient, ModelUnavailable
from skywave._writing.models.meter import Meter
from skywave._writing.models.offers import MODEL_FOR_KEY
from tests.support import providers
from tests.support.model_server import ModelServer, in_turn
from tests.support.obliging import obliging
from tests.support.providers import Completion, always_thinking, gemini_limit, openrouter_limit, rationed
from tests.support.reporter import Notes

HELLO = [{"role": "user", "content": "Hello"}]
ONE_HOUR = ("generate", "--start", "2027-01-04T08:00", "--hours", 1, "--scripts-only")


@pytest.fixture(autouse=True)
def _keys(monkeypatch):
    for key in MODEL_FOR_KEY:
        monkeypatch.setenv(key, "sk-secret")


def ask(model, server, jobs=1, each=1, notes=None, meter=None, **settings):
    async def job(client):
        return [await client.ask(HELLO, label="news", max_tokens=200) for _ in range(each)]

    async def work():
        route = Route(model, server.url, trusted=True)
        client = ModelClient(route, WriterSettings(**settings), notes or Notes(), meter)
        return [reply for done in await asyncio.gather(*map(job, [client] * jobs)) for reply in done]

    return asyncio.run(work())


@pytest.mark.parametrize(
    ("model", "refusal"),
    [("gemini/test", gemini_limit), ("openrouter/openai/test", lambda wait: openrouter_limit("min", wait))],
)
def test_a_wait_named_in_the_body_is_waited_out(model, refusal):
    limited = rationed(in_turn("Hi"), 1, 2.5, refusal)
    with ModelServer(limited) as server:
        assert [reply.text for reply in ask(model, server, each=2, retries=1)] == ["Hi", "Hi"]
    assert limited.refused == 1


def test_all_jobs_wait_together_and_settle_to_the_pace_allowed():
    limited = rationed(in_turn("Hi"), 8, 1, gemini_limit)
    with ModelServer(limited) as server:
        assert len(ask("gemini/test", server, jobs=4, each=10, retries=1)) == 40
    # Left to run into the limit each second, the four jobs would be refused sixteen times.
    assert limited.refused <= 8


@pytest.mark.parametrize(
    ("model", "refusal", "words"),
    [
        ("openai/test", providers.OPENAI_NO_CREDIT, "out of credit.*Waiting will not help"),
        ("anthropic/test", providers.ANTHROPIC_NO_CREDIT, "out of credit"),
        ("openrouter/openai/test", providers.OPENROUTER_NO_CREDIT, "out of credit"),
        ("openrouter/openai/test", providers.OPENROUTER_KEY_LIMIT, "out of credit"),
        ("openrouter/openai/test", openrouter_limit("day", 30), "today's quota"),
        ("gemini/test", gemini_limit(30, per="Day"), "today's quota"),
        ("gemini/test", gemini_limit(30, allowed=0, per="Day"), "no quota for this model"),
        ("gemini/test", gemini_limit(3600), "asks for 3601 s"),
        ("gemini/test", providers.GEMINI_BAD_KEY, r"\(API key not valid[^{]*GEMINI_API_KEY"),
    ],
)
def test_what_waiting_cannot_mend_is_final_and_named(model, refusal, words):
    with ModelServer(in_turn(refusal)) as server, pytest.raises(ModelUnavailable, match=words):
        ask(model, server)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("model", "answer"),
    [
        ("openrouter/openai/test", providers.OPENROUTER_FLAGGED),
        ("openrouter/openai/test", Completion("It was a", "filtered")),
        ("openai/test", providers.OPENAI_FLAGGED),
        ("anthropic/test", providers.ANTHROPIC_FILTERED),
        ("anthropic/test", Completion("It was a dark night.", "filtered")),
        ("gemini/test", Completion(ending="filtered")),
        ("gemini/test", Completion(ending="unread")),
    ],
)
def test_a_content_filter_blocks_one_call_and_no_other(model, answer):
    with ModelServer(in_turn(answer, "Hi")) as server:
        replies = ask(model, server, each=2)
    assert [(reply.blocked, reply.text) for reply in replies] == [(True, ""), (False, "Hi")]


def test_a_run_goes_on_past_a_flagged_prompt_and_a_rate_limit(skywave):
    def answer(request):
        refusals = {2: providers.OPENROUTER_FLAGGED, 4: openrouter_limit("min", 1)}
        return refusals.get(len(server.requests)) or obliging(request)

    with ModelServer(answer) as server:
        flags = server.flags(MODEL_FOR_KEY["OPENROUTER_API_KEY"])
        result = skywave(*ONE_HOUR, *flags, "--jobs", 1, "--budget", 1)
    assert "the house writer stood in (content filter)" in result.stderr
    assert "API key" not in result.stderr
    assert [entry["writer"] == "house" for entry in skywave.json("log")].count(False) >= 2


@pytest.mark.parametrize("name", ["gpt-oss:20b", "hf.co/someone/GPT-OSS-20b-GGUF"])
def test_gpt_oss_is_asked_to_think_little_and_given_room(name):
    with ModelServer(always_thinking(in_turn("Hi"))) as server:
        assert ask(f"ollama_chat/{name}", server)[0].text == "Hi"
    assert [request.body["think"] for request in server.requests] == ["low"]


def test_any_other_model_that_must_think_is_found_out_once():
    with ModelServer(always_thinking(in_turn("Hi"), tokens=700)) as server:
        assert [reply.text for reply in ask("ollama_chat/mine", server, each=3)] == ["Hi"] * 3
    assert len(server.requests) == 4


@pytest.mark.parametrize(
    ("model", "answer"),
    [
        ("ollama_chat/test", Completion(ending="length", thinking="Hmm.")),
        ("gemini/test", Completion(ending="length", thinking="Hmm.")),
        ("openai/test", Completion(ending="length")),
        ("openai/test", Completion("<think>First, the user", "length")),
    ],
)
def test_an_empty_cut_off_reply_is_put_down_to_thinking(model, answer):
    notes = Notes()
    with ModelServer(in_turn(answer)) as server:
        assert ask(model, server, notes=notes)[0].is_all_thought
    assert "spent all its tokens thinking" in notes.warnings[-1]


@pytest.mark.parametrize(
    "model", [*MODEL_FOR_KEY.values(), "openrouter/anthropic/claude-haiku-4.5", "openrouter/some/model:free"]
)
def test_every_model_on_offer_has_a_price(model):
    client = ModelClient(Route(model), WriterSettings(), meter=Meter(budget=1))
    asyncio.run(client.prepare())
    assert (client.price().output > 0) != model.endswith(":free")


def test_a_budget_stop_explains_what_is_held_back():
    prices = {"openai/test": {"input": 0, "output": 10}}
    with ModelServer(in_turn("Hi")) as server, pytest.raises(BudgetSpent) as stop:
        ask("openai/test", server, meter=Meter(budget=0.02), prices=prices)
    assert "$0.0000 of $0.02 is spent" in stop.value.cause
    assert "up to $0.0220" in stop.value.cause
