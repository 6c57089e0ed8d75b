import asyncio
import socket
from email.utils import formatdate
from time import time

import pytest

from skywave._station.settings.station_file import WriterSettings
from skywave._support.bill import BudgetSpent
from skywave._support.endpoints import TRUST_VARIABLE, Route
from skywave._writing.models.client import ModelClient, ModelUnavailable
from skywave._writing.models.meter import Meter
from skywave._writing.models.routes import chosen_route
from skywave.errors import InputError
from tests.support.model_server import DROP, Failure, ModelServer, in_turn
from tests.support.reporter import Notes

BOTH_FORMATS = pytest.mark.parametrize("model", ["openai/test", "ollama_chat/test"])
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr("skywave._support.retries.FIRST_BACKOFF_SECONDS", 0.01)


def ask(route, notes=None, times=1, **settings):
    async def work():
        client = ModelClient(route, WriterSettings(**settings), notes or Notes())
        return [await client.ask(HELLO, label="mabel 08:15 news", max_tokens=50) for _ in range(times)][-1]

    return asyncio.run(work())


@BOTH_FORMATS
def test_passing_faults_are_retried_and_each_warning_names_the_segment(model):
    notes = Notes()
    with ModelServer(in_turn(Failure(408), Failure(429), Failure(500), Failure(503), DROP, "Hi")) as server:
        assert ask(Route(model, server.url), notes, retries=5).text == "Hi"
    assert len(server.requests) == 6
    assert len(notes.warnings) >= 4  # litellm's own client for Ollama sends again once after a drop.
    assert all(warning.startswith("mabel 08:15 news: ") for warning in notes.warnings)


@BOTH_FORMATS
@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(model, as_date):
    def answer(request):
        wait = formatdate(time() + 2, usegmt=True) if as_date else "1"
        return Failure(429, headers={"Retry-After": wait}) if len(server.requests) == 1 else "Hi"

    with ModelServer(answer) as server:
        ask(Route(model, server.url))
    assert server.requests[1].began - server.requests[0].began >= 1


@BOTH_FORMATS
@pytest.mark.parametrize(
    ("status", "words"),
    [
        (400, "refused"),
        (401, "API key"),
        (403, "API key"),
        (404, "not know"),
        (409, "refused"),
        (422, "refused"),
    ],
)
def test_other_client_errors_are_never_retried(model, status, words):
    with ModelServer(in_turn(Failure(status))) as server, pytest.raises(ModelUnavailable, match=words):
        ask(Route(model, server.url))
    assert len(server.requests) == 1


@BOTH_FORMATS
def test_a_hung_server_meets_the_outer_timeout(model):
    with ModelServer(in_turn("Hi"), delay=500) as server, pytest.raises(ModelUnavailable, match="in time"):
        ask(Route(model, server.url), timeout_seconds=0.3, retries=1)


@BOTH_FORMATS
def test_a_server_that_is_down_is_named(model):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ModelUnavailable, match=f"cannot connect to {url}"):
            ask(Route(model, url), retries=1)


def test_a_fallback_takes_over_and_the_first_choice_is_left_to_rest():
    with ModelServer(lambda request: Failure(503) if request.body["model"] == "test" else "Hi") as server:
        reply = ask(Route("openai/test", server.url), times=2, retries=1, fallbacks=["openai/spare"])
    assert reply.model == "openai/spare"
    assert [request.body["model"] for request in server.requests] == ["test", "test", "spare", "spare"]


def test_ollama_gets_a_context_size_and_no_thinking():
    with ModelServer(in_turn("Hi")) as server:
        assert ask(Route("ollama_chat/test", server.url)).cost == 0
    body = server.requests[0].body
    assert (body["think"], body["options"]["num_ctx"], body["options"]["num_predict"]) == (False, 4096, 50)


@BOTH_FORMATS
def test_a_key_goes_only_where_the_owner_named(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    monkeypatch.setenv("OLLAMA_API_KEY", "sk-secret")
    with ModelServer(in_turn("Hi")) as server:
        settings = WriterSettings(model=model, api_base=server.url)
        ask(chosen_route(settings))
        ask(chosen_route(settings, api_base=server.url))
        monkeypatch.setenv(TRUST_VARIABLE, f"{server.url}/")
        ask(chosen_route(settings))
    assert ["sk-secret" in str(request.headers) for request in server.requests] == [False, True, True]


def test_a_station_cannot_point_other_providers_elsewhere():
    with ModelServer(in_turn("Hi")) as server:
        with pytest.raises(InputError, match="would get your API key"):
            ask(Route("anthropic/test", server.url))
        with pytest.raises(InputError, match="not a model name"):
            Route(f"huggingface/{server.url}")
    assert server.requests == []


def test_a_refused_key_is_not_shown(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with (
        ModelServer(in_turn(Failure(401, "Bad key sk-secret"))) as server,
        pytest.raises(ModelUnavailable) as error,
    ):
        ask(Route("openai/test", server.url, trusted=True))
    assert "OPENAI_API_KEY" in error.value.fix
    assert "sk-secret" not in str(error.value)


def test_calls_in_flight_together_stay_within_the_budget():
    async def work(url):
        settings = WriterSettings(prices={"ollama_chat/test": {"input": 0, "output": 1000}})
        client = ModelClient(Route("ollama_chat/test", url), settings, meter=meter)
        calls = [client.ask(HELLO, label="x", max_tokens=50) for _ in range(16)]
        return await asyncio.gather(*calls, return_exceptions=True)

    meter = Meter(budget=0.2)
    with ModelServer(in_turn("word" * 40), delay=0.05) as server:
        outcomes = asyncio.run(work(server.url))
    assert len(server.requests) == 4
    assert meter.cost == pytest.approx(0.16)
    assert sum(isinstance(outcome, BudgetSpent) for outcome in outcomes) == 12
