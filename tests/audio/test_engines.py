import asyncio
import shutil

import pytest

from skywave._audio.engines.base import OutageError
from skywave._audio.engines.piper import voice_files
from skywave._audio.mastering import TARGET_LUFS
from skywave._audio.speaker import Speaker, speak_lines, speak_text
from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave.errors import InputError, SkywaveError
from tests.support.reporter import Notes
from tests.support.sound import RATE, lufs, rendering, segment, with_sound


def fetch(station, engine, text="Hello there.", **voice):
    """What the engine gives, without the workers."""
    notes = Notes()
    line = Line(speaker="", text=text, voice=Voice(**voice))
    return asyncio.run(Speaker(station, engine, notes).turns([line])), notes.warnings


def test_piper_speaks_in_the_owners_own_model_at_the_pace_asked(station):
    for path, name in zip(voice_files(station, Voice().piper), ["Mine.onnx", "Mine.onnx.json"], strict=True):
        shutil.copy(path, station.root / name)
    text = "The rain came back in 2138."
    slow, quick = (speak_text(station, text, Voice(piper="mine.onnx", pace=pace)) for pace in (0.6, 1.8))
    assert 1 < len(quick) / RATE < len(slow) / RATE / 1.4
    assert lufs(slow) == pytest.approx(TARGET_LUFS, abs=1)


def test_one_short_run_fetches_all_that_later_ones_need_offline(skywave, tmp_path):
    hub = {"HF_HUB_CACHE": str(tmp_path / "hub")}
    skywave("generate", "--start", "2027-01-04T08:00", "--hours", 1, "--segments-per-hour", 1, env=hub)
    assert [entry["kind"] for entry in skywave.json("log")] == ["time"]
    examined = skywave("doctor", status=1, env={**hub, "HF_HUB_OFFLINE": "1"}).stdout
    assert "Mabel Finch speaks as" in examined
    assert "The announcer speaks as" in examined
    assert "Amos Tully: Could not download" in examined


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("john", "not the name of a Piper voice"),
        ("../outside.onnx", "outside the station"),
        ("absent.onnx", "is missing"),
        ("broken.onnx", "not a working Piper voice"),
    ],
)
def test_a_wrong_piper_voice_is_explained(station, name, complaint):
    for broken in ("broken.onnx", "broken.onnx.json"):
        (station.root / broken).write_text("{}")
    with pytest.raises(InputError, match=complaint):
        speak_text(station, "Hello.", Voice(piper=name))


def test_edge_gets_the_voice_the_pace_and_the_spoken_words(station, speech):
    station = with_sound(station, 'pronunciations = { Ys = "Eess" }')
    voice = Voice(edge="en-GB-RyanNeural", pace=1.1)
    lines = [Line(speaker="", text=text, voice=voice) for text in ("Ys, 2140 <b>", "...")]
    assert len(speak_lines(station, lines, "edge")) > RATE
    (request,) = speech.requests
    assert (request["input"], request["rate"]) == ("Eess, twenty-one forty b", "+10%")
    assert "RyanNeural" in request["voice"]


@pytest.mark.parametrize("fault", [503, 429, "cut", "mute", "junk", "hang"])
def test_an_edge_fault_is_retried(station, speech, fault):
    speech.faults = [fault]
    station = with_sound(station, "speech.timeout_seconds = 1\nspeech.retries = 9" if fault == "hang" else "")
    (turn,), warnings = fetch(station, "edge")
    assert len(turn.take.render()[0]) > RATE
    assert "trying again" in warnings[0]


def test_an_outage_stops_the_run_and_a_later_run_goes_on(station, speech):
    first, second = segment(0, 0, "One."), segment(1, 15, "Two.")
    with rendering(station) as renderer:
        renderer.run(renderer.voice(first))
        speech.fault = 503
        with pytest.raises(OutageError, match=r"status 503.*tried 5 times.*--resume"):
            renderer.run(renderer.voice(second))
    speech.fault = None
    with rendering(station) as renderer:
        for each in (first, second):
            renderer.run(renderer.voice(each))
    assert [request["input"] for request in speech.requests] == ["One.", "Two."]


def test_a_configured_fallback_takes_over_and_the_real_voice_returns(station, speech):
    speech.fault = 503
    dj = station.dj().model_copy(update={"voice": Voice(fallback="piper")})
    with rendering(station, dj=dj) as renderer:
        for text in ("One.", "Two.", "One."):
            renderer.run(renderer.voice(segment(0, 0, text)))
    assert (renderer.speech_rendered, speech.tries) == (2, 5)
    assert "Fallback voices take over" in renderer.warnings[-1]
    speech.fault = None
    with rendering(station, dj=dj) as renderer:
        renderer.run(renderer.voice(segment(0, 0, "One.")))
    assert len(speech.requests) == 1


def test_hosted_speech_is_retried_and_only_a_trusted_server_gets_the_key(station, speech, monkeypatch):
    station = with_sound(station, f'speech.model = "openai/kokoro"\nspeech.api_base = "{speech.api_base}"')
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    speech.faults = [500, 429]
    (turn,), warnings = fetch(station, "hosted", "It's 8:00.", hosted="nova", pace=1.2)
    assert len(turn.take.render()[0]) > RATE
    assert (len(warnings), speech.tries) == (2, 3)
    expected = {"model": "kokoro", "voice": "nova", "speed": 1.2, "input": "It's eight o'clock."}
    assert expected.items() <= speech.requests[0].items()
    monkeypatch.setenv("SKYWAVE_TRUSTED_ENDPOINTS", speech.api_base)
    fetch(station, "hosted")
    assert ["sk-secret" in request["authorization"] for request in speech.requests] == [False, True]

    for status, complaint in [(401, "API key"), (404, "would not speak")]:
        speech.fault, speech.tries = status, 0
        with pytest.raises(SkywaveError, match=complaint):
            fetch(station, "hosted")
        assert speech.tries == 1
