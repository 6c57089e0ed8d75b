import asyncio
import re
import shutil
import wave
from datetime import timedelta

import numpy as np
import pytest

from skywave._broadcast.run.estimate import estimate
from skywave._broadcast.run.request import Request
from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave._rendering.speech import Speech
from skywave._rendering.voices import other_voices
from skywave._speech.engines.kokoro import MODELS, NAMES, REPOSITORY, KokoroEngine
from skywave._station.settings.voice import VoiceSettings
from skywave._support.hub import hub_file
from skywave.errors import InputError
from tests.support.kokoro import voice_file
from tests.support.reporter import Notes
from tests.support.sound import RATE, with_sound


def pitch(path):
    """The median, in hertz, of the loud frames."""
    with wave.open(str(path)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16).astype(float)
    frames = samples[: len(samples) // 1280 * 1280].reshape(-1, 1280)
    loud = frames[frames.std(axis=1) > frames.std()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2560)) ** 2)[:, 100:450]
    return RATE / np.median(100 + likeness.argmax(axis=1))


@pytest.mark.needs("npm")
def test_each_dj_has_a_voice_from_the_hub_or_the_station_folder(skywave, station, tmp_path):
    with_sound(station, 'speech.kokoro_model = "small"')
    repository = tmp_path / "hub" / f"models--{REPOSITORY.replace('/', '--')}"
    files = {
        repository / "snapshots/0" / name: hub_file(REPOSITORY, name)
        for name in (MODELS["small"], "tokenizer.json")
    }
    files[repository / "snapshots/0/voices/af_heart.bin"] = voice_file("af_heart")
    for path, source in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(source)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("0")
    env = {
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "1",
        "SKYWAVE_CACHE": str(tmp_path / "cache"),
    }

    def say(dj, status=0):
        return skywave(
            "say", "Hello.", "--voice", "kokoro", "--dj", dj, "--out", f"{dj}.wav", env=env, status=status
        )

    assert "həlˈO." in say("mabel").stdout
    assert "put am_michael.bin in the station's voices folder" in say("amos", status=1).stderr
    (station.root / "voices").mkdir()
    (station.root / "voices/am_michael.bin").write_bytes(voice_file("am_michael").read_bytes())
    say("amos")
    assert 80 < pitch(station.root / "amos.wav") < 160 < pitch(station.root / "mabel.wav") < 300


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("af_hart", 'Did you mean "af_heart"'),
        ("../outside.bin", "outside the station"),
        ("absent.bin", "is missing"),
        ("short.bin", "not a Kokoro voice"),
    ],
)
def test_a_wrong_voice_is_explained(station, name, complaint):
    (station.root / "short.bin").write_bytes(bytes(100))
    line = Line(speaker="", text="Hello.", voice=Voice(kokoro=name))
    with pytest.raises(InputError, match=complaint):
        asyncio.run(Speech(station, "kokoro", Notes()).utterances([line]))


def test_a_long_sentence_is_divided_at_its_pauses_and_loses_nothing(station):
    engine = Speech(station, "kokoro", Notes()).engine
    parts = asyncio.run(
        engine.phonemes("the old goat ate the hat, " * 14 + "and left.", Voice(kokoro="bf_emma"))
    )
    assert [part[-1] for part in parts] == [",", "."]
    assert "".join(parts).count("ɡˈQt") == 14


def test_a_speaker_with_only_a_piper_voice_gets_one_like_it():
    assert KokoroEngine.voice_name(Voice(piper="en_GB-cori-high")) == "bf_emma"
    assert VoiceSettings.model_validate({"Piper": "en_US-john-medium"}).kokoro == "am_michael"
    assert (
        VoiceSettings.model_validate({"piper": "en_US-john-medium", "Kokoro": "bm_lewis"}).kokoro
        == "bm_lewis"
    )


def test_the_cast_is_of_real_voices_high_and_low_by_turns():
    assert set(KokoroEngine.cast) <= set(NAMES)
    assert re.fullmatch("(fm){12}", "".join(name[1] for name in KokoroEngine.cast))


def test_the_estimate_goes_by_the_engine_and_then_by_this_computer(station, tmp_path, monkeypatch):
    monkeypatch.setenv("SKYWAVE_CACHE", str(tmp_path))
    shutil.rmtree(station.root / "lore")

    def wait(engine):
        return timedelta(seconds=asyncio.run(estimate(station, Request(hours=2, voice=engine))).seconds)

    piper, kokoro = wait("piper"), wait("kokoro")
    assert 6 < kokoro / piper < 16
    (tmp_path / "speeds").mkdir()
    (tmp_path / "speeds/kokoro-full").write_text(str(KokoroEngine.speed / 3))
    assert wait("kokoro") / kokoro == pytest.approx(3, rel=0.25)


def test_callers_have_many_voices_and_none_of_the_channels_own(station):
    dj = station.dj()
    names = [KokoroEngine.voice_name(voice) for voice in other_voices(station, dj, "kokoro")]
    assert len(names) == len(set(names)) > 20
    assert dj.voice.kokoro not in names
