import pytest

from tests.support.speech_servers import SpeechServer


@pytest.fixture
def speech(monkeypatch):
    monkeypatch.setattr("skywave._support.retries.FIRST_BACKOFF_SECONDS", 0.01)
    with SpeechServer() as server:
        monkeypatch.setenv("SKYWAVE_EDGE_URL", server.edge_url)
        yield server
