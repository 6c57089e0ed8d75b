"""The demo's aircheck, as it leaves the firmware."""

import json
import re

import numpy as np
import pytest

from tests.support.owner import HOUR, MORNING
from tests.support.radio import RATE, read_wav
from tests.support.sound import longest_silence


@pytest.mark.needs("micropython")
def test_five_minutes_have_one_of_everything_even_at_dawn(owner, monkeypatch):
    monkeypatch.setattr("skywave._radio.simulator.listening.speakers_available", lambda: False)
    owner.set(talk="regular")
    owner.now, settings = MORNING - 2 * HOUR, (owner.root / "station.toml").read_bytes()
    said = owner("demo", owner.root).said
    assert "MicroPython" in said and "The radio says" not in said
    assert (owner.root / "station.toml").read_bytes() == settings

    heard = read_wav(owner.root / "demo.wav")
    assert len(heard) == 300 * RATE
    assert np.std(heard) > 1000 and longest_silence(heard) < 1.5
    transcript = (owner.root / "demo.txt").read_text(encoding="utf-8")
    assert "0:04:40" < re.findall(r"\[(0:0\d:\d\d)\]", transcript)[-1] < "0:05:00"
    log = map(json.loads, owner("log", "--links", "--json").stdout.splitlines())
    kinds = {line["kind"] for line in log if line["text"] in transcript}
    assert kinds >= {"weather", "story", "advert", "link"} and kinds & {"caller", "monologue"}
