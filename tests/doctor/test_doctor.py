import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest

from skywave._doctor.examination import examine
from skywave._station.creation import create_station
from skywave._station.station import load_station
from tests.support.cli import COMMAND
from tests.support.model_server import Failure, ModelServer, in_turn
from tests.support.providers import Completion, always_thinking
from tests.support.reporter import Notes
from tests.support.speech_servers import SpeechServer


@pytest.fixture
def findings(tmp_path, monkeypatch):
    """Examines an empty station, with no board plugged in."""
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    folder = create_station(tmp_path / "empty", empty=True).root
    settings = folder / "station.toml"
    settings.write_text('name = "Test"\nvoice = "edge"\n')

    def findings(model=None, api_base=None):
        return {
            f"{f.level} {f.subject}": f"{f.text} {f.fix}" for f in examine(folder, model, api_base, Notes())
        }

    findings.settings = settings
    with SpeechServer() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield findings


def test_what_is_merely_absent_is_noted_with_a_next_step(findings):
    found = findings()
    assert not [key for key in found if key.startswith("fault")]
    assert "station.toml" in found["note model"]
    assert "music add" in found["note music"]
    assert "lore add" in found["note lore"]
    assert "cable" in found["note port"]


def test_a_station_with_no_genre_is_told_how_to_switch(findings):
    assert 'genre = "plain"' in findings()["note genre"]
    findings.settings.write_text('name = "Test"\nvoice = "edge"\ngenre = "starship"\n')
    assert "starship" in findings()["ok genre"]


def test_the_model_is_really_asked(findings):
    with ModelServer(in_turn("Hello", Failure(401), Failure(404))) as server:
        assert "answered" in findings("openai/test", server.url)["ok model"]
        assert "OPENAI_API_KEY" in findings("openai/test", server.url)["fault model"]
        assert "ollama pull test" in findings("ollama_chat/test", server.url)["fault model"]


def test_what_the_model_says_is_looked_at(findings):
    with ModelServer(always_thinking(in_turn("Hello there!"))) as server:
        assert "Hello there!" in findings("ollama_chat/gpt-oss:20b", server.url)["ok model"]
        for answer, words in [
            (Completion(ending="length", thinking="Hmm."), "spent all its tokens thinking"),
            (Completion(ending="filtered"), "content filter"),
            (" ", "no words"),
        ]:
            server.answer = in_turn(answer)
            assert words in findings("openai/test", server.url)["fault model"]


def test_a_missing_voice_and_a_full_disk(findings, monkeypatch):
    findings.settings.write_text('name = "Test"\n[announcer]\npiper = "gone.onnx"\n')
    usage = shutil.disk_usage(findings.settings)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    found = findings()
    assert "gone.onnx is missing" in found["fault voice"]
    assert "Free some space" in found["fault disk"]


def test_no_permission_is_named_and_never_taken_for_damage(findings):
    findings()
    folder, (_, theirs) = findings.settings.parent, pty.openpty()
    port = Path(os.ttyname(theirs))
    port.chmod(0)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    # Root may write anywhere, until it gives that up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    result = subprocess.run(
        [*as_a_user, *COMMAND, "doctor", "--port", port], cwd=folder, capture_output=True, text=True
    )
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    assert result.returncode == 1
    assert f"no permission to write in {folder}" in result.stdout
    assert f"no permission to use {port}" in result.stdout
    assert "delete" not in result.stdout


def test_a_mistake_in_the_station_is_a_finding(findings):
    findings.settings.write_text('nam = "Test"')
    assert 'Did you mean "name"' in findings()["fault station"]


def test_init_in_a_terminal_offers_models_and_saves_the_choice(skywave, tmp_path):
    ours, theirs = pty.openpty()
    with ModelServer(in_turn("Hello")) as server:
        env = {"OLLAMA_HOST": server.url.removeprefix("http://"), "ANTHROPIC_API_KEY": "sk-secret"}
        process = skywave.start("init", tmp_path / "new", env=env, stdin=theirs, stdout=theirs)
        os.write(ours, b"9\n2\n")
        assert process.wait() == 0
    screen = os.read(ours, 10_000).decode()
    assert "3. anthropic/" in screen
    assert "embedder" not in screen
    writer = load_station(tmp_path / "new").settings.writer
    assert (writer.model, writer.api_base) == ("ollama_chat/test:8b", server.url)
    assert "sk-secret" not in screen + (tmp_path / "new" / "station.toml").read_text()
