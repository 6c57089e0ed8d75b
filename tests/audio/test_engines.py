import asyncio
import json
import shutil
import subprocess
import sys

import pytest

from skywave._audio.mastering import TARGET_LUFS
from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave._rendering.speech import Speech, speak_lines, speak_text
from skywave._speech.engine import OutageError
from skywave._speech.engines.piper import voice_files
from skywave._speech.registry import ENGINES, with_cast
from skywave._station.revising import revise_settings
from skywave._support.bill import Bill, BudgetSpent
from skywave.errors import InputError, SkywaveError
from tests.support.providers import OPENAI_NO_CREDIT
from tests.support.reporter import Notes
from tests.support.sound import RATE, lufs, rendering, segment, with_sound


def fetch(station, engine, text="Hello there.", **voice):
    """What the engine gives, without the workers."""
    notes = Notes()
    line = Line(speaker="", text=text, voice=Voice(**voice))
    return asyncio.run(Speech(station, engine, notes).utterances([line])), notes.warnings


def test_piper_speaks_in_the_owners_own_model_at_the_pace_asked(station):
    for path, name in zip(voice_files("en_US-ljspeech-medium"), ["Mine.onnx", "Mine.onnx.json"], strict=True):
        shutil.copy(path, station.root / name)
    text = "The rain came back in 2138."
    slow, quick = (speak_text(station, text, Voice(piper="mine.onnx", pace=pace)) for pace in (0.6, 1.8))
    assert 1 < len(quick) / RATE < len(slow) / RATE / 1.4
    assert lufs(slow) == pytest.approx(TARGET_LUFS, abs=1)


def test_one_short_run_fetches_all_that_later_ones_need_offline(skywave, station, tmp_path):
    revise_settings(station.root, running_order={"caller": 0})  # One of the callers has Amos's voice.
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
    (utterance,), warnings = fetch(station, "edge")
    assert len(utterance.take.render()[0]) > RATE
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
    (utterance,), warnings = fetch(station, "hosted", "It's 8:00.", hosted="nova", pace=1.2)
    assert len(utterance.take.render()[0]) > RATE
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


def hosted(station, speech, model, more=""):
    return with_sound(station, f'speech = {{ model = "{model}", api_base = "{speech.api_base}"{more} }}')


def pay_for(station, bill, *texts):
    lines = [Line(speaker="", text=text, voice=Voice()) for text in texts]
    asyncio.run(Speech(station, "hosted", Notes(), bill).utterances(lines))
    return bill


def test_an_empty_account_is_not_tried_again(station, speech):
    speech.fault = OPENAI_NO_CREDIT
    with pytest.raises(OutageError, match=r"out of credit.*Waiting will not help"):
        fetch(hosted(station, speech, "openai/tts-1"), "hosted")
    assert speech.tries == 1


@pytest.mark.parametrize(
    ("model", "more", "per_million"),
    [("openai/tts-1", "", 15), ("openai/gpt-4o-mini-tts", "", 19.4), ("openai/tts-1", ", price = 2", 2)],
)
def test_hosted_speech_is_paid_for_by_the_character(station, speech, model, more, per_million):
    bill = pay_for(hosted(station, speech, model, more), Bill(), "Hello.", "Bye.")
    assert bill.cost == pytest.approx(10 * per_million / 1e6, rel=0.01)


def test_no_part_of_a_clip_is_bought_unless_the_budget_covers_all_of_it(station, speech):
    with pytest.raises(BudgetSpent):
        pay_for(hosted(station, speech, "openai/tts-1"), Bill(0.0001), "Hello.", "Bye.")
    unlisted = hosted(station, speech, "openai/mine")
    with pytest.raises(InputError, match="needs a price"):
        pay_for(unlisted, Bill(1), "Hello.")
    assert speech.tries == 0
    assert pay_for(unlisted, Bill(), "Hello.").unpriced


def test_a_voice_keeps_its_stored_form(station):
    stored = json.loads(Line(speaker="", text="", voice=station.dj().voice).model_dump_json())["voice"]
    names = {"piper": "en_US-kristin-medium", "edge": "en-US-JennyNeural", "hosted": "alloy"}
    assert names.items() <= stored.items()
    assert Voice.model_validate(stored).model_dump() == stored


@pytest.mark.parametrize("engine", ENGINES.values())
def test_every_engine_gives_a_show_five_different_voices(engine):
    cast = with_cast([None, Voice(**{engine.name: engine.cast[0]}), None, None, None])
    assert len({engine.voice_name(voice) for voice in cast}) == 5


def test_listing_the_engines_loads_none_of_their_libraries():
    code = "import sys, skywave._speech.registry; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "av", "onnxruntime", "litellm", "aiohttp", "httpx"} & set(loaded.split())
