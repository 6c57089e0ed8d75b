import re

import numpy as np
import pytest

from _skyradio import card
from skywave._audio.mastering import master
from skywave._broadcast.log import read_log
from skywave._plan.planner import segments_in
from skywave._records.kinds import CARD_CODES
from skywave._records.programme import SAMPLE_RATE
from skywave._records.script import Script, Segment
from skywave._rendering.voices import lines_of
from skywave._station.station import load_station
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging
from tests.support.planning import HOUR, START, make_planner, plan

SHIFTS = """
[[shifts]]
music_only = true
at = "02:00"
until = "06:00"

[[shifts]]
djs = "mabel"
presenter = "wren"
at = "22:00"
until = "06:00"
"""


def with_shifts(station, shifts=SHIFTS):
    with (station.root / "station.toml").open("a", encoding="utf-8") as file:
        file.write(shifts)
    return load_station(station.root)


@pytest.mark.parametrize("breaks", [1, 4, 12])
def test_each_hour_has_its_presenter_and_each_change_a_handover(station, breaks):
    station = with_shifts(station)
    mabel, wren = station.dj("mabel"), station.dj("wren")
    briefs, _ = plan(make_planner(station, segments_per_hour=breaks), 24)
    assert len(briefs) == segments_in(station, mabel, range(START, START + 24 * HOUR, HOUR), breaks)
    assert len(briefs) == 20 * breaks + 3
    assert [brief.at for brief in briefs] == sorted({brief.at for brief in briefs})
    handovers = {}
    for brief in briefs:
        local = station.local_time(brief.at)
        script = Script(text="\n".join(brief.facts), writer="house")
        voices = [line.voice for line in lines_of(station, mabel, Segment(brief=brief, script=script))]
        assert not 2 <= local.hour < 6
        if brief.kind == "handover":
            handovers[f"{local:%H:%M}"] = voices
        elif not brief.by_announcer and not brief.speakers:
            presenter, other = (mabel, wren) if 6 <= local.hour < 22 else (wren, mabel)
            assert voices == [presenter.voice]
            assert brief.aside not in other.asides and brief.catchphrase not in other.catchphrases
    assert handovers == {
        "01:56": [wren.voice],
        "06:00": [mabel.voice],
        "21:56": [mabel.voice, wren.voice] * 2,
    }
    assert CARD_CODES["handover"] == card.MESSAGE


@pytest.mark.parametrize("latitude", ["free", "close"])
def test_a_model_speaks_as_whoever_has_the_shift(station, write, latitude):
    path = station.root / "station.toml"
    path.write_text(
        re.sub(r'(?m)^latitude = "\w+"', f'latitude = "{latitude}"', path.read_text("utf-8")), "utf-8"
    )
    station = with_shifts(station)

    def answer(request):
        if "Hand over to" not in request.last_message:
            return obliging(request)
        if "Two people speak" not in request.last_message:
            return "Off I go, dears, and good night to you."
        return "**Mabel:** Off I go, dears.\n**Wren:** Is that a new switch?"

    with ModelServer(answer) as server:
        write(station, start="2090-01-04T21:00", hours=2, model="openai/test", api_base=server.url)
    (handover,) = (entry for entry in read_log(station) if entry.kind == "handover")
    assert handover.text == "Mabel Finch: Off I go, dears.\nWren Calloway: Is that a new switch?"
    assert (handover.writer, handover.attempts) == ("openai/test", 2)
    checks = [each.prompt for each in server.requests if "Give the time" in each.last_message]
    assert {("You are Wren" in each, "ten o'clock" in each) for each in checks} == {
        (True, True),
        (False, False),
    }
    assert all("2140" in each and "2185" not in each for each in checks)
    assert [entry.presenter for entry in read_log(station) if entry.kind == "time"] == [None, "wren"]


def test_music_only_costs_no_call_and_is_not_taken_for_a_gap(station, write):
    station = with_shifts(station, '[[shifts]]\nmusic_only = true\nat = "19:00"\nuntil = "07:00"')
    with ModelServer(obliging) as server:
        # These hours would have a talk show, and the request for the day's story.
        flags = {"start": "2090-01-04T19:00", "model": "openai/test", "api_base": server.url}
        assert write(station, hours=12, **flags).segments == 0
        assert not server.requests
        assert write(station, hours=13, **flags).segments == 5
    assert [entry.kind for entry in read_log(station)][:2] == ["time", "handover"]


def test_a_telephone_keeps_to_its_band():
    noise = np.random.default_rng(1).normal(0, 0.1, 2 * SAMPLE_RATE).astype(np.float32)
    sound = master(noise, colour="telephone")
    power, hertz = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / SAMPLE_RATE)
    assert power[(hertz > 300) & (hertz < 3400)].sum() > 0.98 * power.sum()
