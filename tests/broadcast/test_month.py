import time
from datetime import UTC, datetime

import pytest

from skywave._broadcast.programme import load_programme
from skywave._broadcast.pruning import prune_old_audio
from tests.support.crashes import log_of
from tests.support.speech_servers import SpeechServer


@pytest.fixture(autouse=True)
def _quick_voices(monkeypatch):
    with SpeechServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield


def test_month_stocks_and_syncs_and_can_be_run_again(skywave, tmp_path):
    command = ["month", tmp_path / "card", "--ahead", 0.04, "--voice", "edge"]
    assert "Segments: 4" in skywave(*command, "--dj", "amos").stdout
    first = skywave.json("log")
    skywave(*command)
    again = skywave.json("log")
    assert again[:4] == first
    assert {line["dj"] for line in again} == {"amos"}
    assert (
        "Amos"
        in skywave("listen", "--card", tmp_path / "card", "--seconds", 1, "--out", tmp_path / "a.wav").stderr
    )


def test_old_audio_is_pruned_and_its_scripts_stay(station, write, monkeypatch):
    for start in ("2090-01-01T08:00", "2090-01-20T08:00"):
        write(start=start, hours=1, voice="edge", scripts_only=False)
    before = load_programme(station).channels[0].hours
    monkeypatch.setattr(time, "time", datetime(2090, 3, 1, tzinfo=UTC).timestamp)
    assert prune_old_audio(station) > 0
    assert load_programme(station).channels[0].hours == before[1:]
    assert len(log_of(station)) == 8
