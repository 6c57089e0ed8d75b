import asyncio
import subprocess
import sys
from datetime import UTC, datetime
from importlib.metadata import version

import numpy as np
import pytest

import skywave
from tests.support.radio import read_wav
from tests.support.speech_servers import SpeechServer

START = datetime(2090, 1, 4, 8, tzinfo=UTC)


def test_a_program_can_go_from_nothing_to_sound(tmp_path, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "UTC")
    station = skywave.Station.create(tmp_path / "station")
    assert station.djs == ["mabel", "amos", "wren"]
    station.message("Tea is ready", at=START)
    with SpeechServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        summary = station.generate(start=START, hours=1, voice="edge", checkpoint_dir=str(tmp_path))
    assert isinstance(summary, skywave.Summary)
    assert (summary.segments, summary.writers["house"], summary.cost, summary.stopped) == (4, 4, 0, None)
    assert [entry.kind for entry in station.log()][:2] == ["time", "message"]
    assert station.sync(tmp_path / "card") == {"mabel": START.replace(hour=9)}
    skywave.listen(tmp_path / "card", tmp_path / "heard.wav", at=START, seconds=3)
    assert np.std(read_wav(tmp_path / "heard.wav")) > 500


def test_it_works_inside_a_running_event_loop(station):
    async def notebook_cell():
        return skywave.Station(station.root).generate(hours=1, scripts_only=True)

    assert asyncio.run(notebook_cell()).segments == 4


def test_errors_carry_a_cause_and_a_fix(tmp_path):
    with pytest.raises(skywave.InputError) as error:
        skywave.Station(tmp_path)
    assert "not a station" in error.value.cause
    assert "skywave init" in error.value.fix


def test_the_version_is_the_installed_one(skywave):
    assert skywave("--version").stdout == f"skywave {version('skywave')}\n"


def test_starting_the_command_line_imports_nothing_heavy():
    script = "import sys; from skywave._cli.app import build_app; build_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pydantic", "numpy", "litellm", "chromadb", "fastapi", "rich"} & set(loaded)
