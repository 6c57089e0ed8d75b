"""What the pages are given, checked against the log and the radio's own playback."""

import io
import re
import wave
from collections import Counter

import numpy as np
import pytest

from skywave._audio.playback import render_stretch
from skywave._broadcast.log import read_log
from skywave._records.programme import SAMPLE_RATE, Channel
from skywave._station.times import parse_time
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.app import PAGES
from tests.support.studio import SECRET_LORE


@pytest.fixture
def first_hour(recorded):
    return parse_time("2027-01-04T08:00", recorded.zone)


def test_a_day_and_its_month_agree_with_the_log(studio, recorded):
    logged = [entry for entry in read_log(recorded) if entry.at.day == 5]
    hours = studio.get("djs/host/days/2027-01-05")["hours"]
    shown = [(each["at"], each["kind"], each["text"]) for hour in hours for each in hour["segments"]]
    assert shown == [(entry.at.timestamp(), entry.kind, entry.text) for entry in logged]
    days = studio.get("djs/host/months/2027-01")["days"]
    assert [(day["hours"], day["voiced"]) for day in days[2:7]] == [(0, 0), (16, 1), (24, 0), (9, 0), (0, 0)]
    assert days[4]["kinds"] == Counter(entry.kind for entry in logged)


def test_the_world_holds_every_act_and_rumour_that_airs(studio, recorded):
    world, log = studio.get("djs/host/world/2027-01"), list(read_log(recorded))
    acts = sorted((act["id"], act["act"]) for story in world["stories"] for act in story)
    stages = sorted((told["id"], told["stage"]) for rumour in world["rumours"] for told in rumour)
    assert acts == sorted((entry.story.id, entry.story.act) for entry in log if entry.story) != []
    assert stages == sorted((entry.rumour.id, entry.rumour.stage) for entry in log if entry.rumour) != []
    assert [bool(day["sky"]) for day in world["weather"]] == [True] * 3


def test_lore_is_searched_as_a_dj_knows_it(studio):
    assert SECRET_LORE in studio.get("lore", query="hidden spoons")[0]["text"]
    assert [found["title"] for found in studio.get("lore", query="hidden spoons", dj="host")] == [
        "Gull Harbour"
    ]


def test_any_range_of_an_hour_is_what_the_radio_plays(studio, shared_station, first_hour):
    with Journal.of(shared_station) as journal:
        layout = Ledger(journal, "host").voiced()[first_hour].layout
    channel = Channel(id="host", name="", hours=(layout,), music=())
    path = f"djs/host/hours/{first_hour}/sound.wav"
    expected = render_stretch(shared_station.clip_folder, channel, first_hour + 890, 20).tobytes()
    start = 44 + 890 * SAMPLE_RATE * 2
    part = studio.owner.get(path, headers={"Range": f"bytes={start + 1}-{start + len(expected) - 2}"})
    assert (part.status_code, part.content) == (206, expected[1:-1])
    assert studio.owner.get(path, headers={"Range": "bytes=999999999999-"}).status_code == 416
    assert len(studio.owner.get(path, headers={"Range": "bytes=-7"}).content) == 7

    with wave.open(io.BytesIO(studio.owner.get(path, params={"slot": 0}).content)) as clip:
        samples = np.frombuffer(clip.readframes(clip.getnframes()), "<i2")
    assert samples.any()
    seconds = len(samples) / SAMPLE_RATE
    assert np.array_equal(samples, render_stretch(shared_station.clip_folder, channel, first_hour, seconds))


def test_a_segment_is_dropped_restored_and_rewritten(studio, first_hour):
    path = f"djs/host/hours/{first_hour + 3600}/segments/1"
    written = studio.get(path)["text"]
    studio.send("DELETE", path)
    assert (studio.get(path)["state"], studio.get(path)["original"]) == ("dropped", written)
    studio.send("POST", f"{path}/restore")
    assert (studio.get(path)["state"], studio.get(path)["text"]) == ("written", written)
    assert studio.run_job("edits", "POST", f"{path}/rewrite")["state"] == "done"
    assert studio.get(path)["text"] not in ("", written)


def test_saving_words_in_another_script_gives_a_warning(studio, first_hour):
    edited = studio.send("PUT", f"djs/host/hours/{first_hour + 3600}/segments/2", text="Here is 夜の川.")
    assert '"夜の川" will be left out' in edited["warning"]
    added = studio.send("POST", "djs/host/messages", text="Hello, Ольга", at="2028-01-01T00:00")
    assert 'said as "Olga"' in added["warning"]
    studio.send("DELETE", f"djs/host/messages/{added['id']}")


def test_a_message_airs_at_the_next_break_or_waits_for_its_hour(studio, first_hour):
    added = studio.send("POST", "djs/host/messages", text="Happy birthday, Sam", at="2027-01-04T10:05")
    assert added["break_at"] == first_hour + 2 * 3600 + 900
    segments = studio.get(f"djs/host/hours/{added['hour']}")["segments"]
    assert [each["at"] for each in segments if "Happy birthday, Sam" in each["text"]] == [added["break_at"]]
    later = studio.send("POST", "djs/host/messages", text="Much later", at="2028-01-01T00:00")
    assert later in studio.get("djs/host/messages")
    studio.send("DELETE", f"djs/host/messages/{later['id']}")
    assert later not in studio.get("djs/host/messages")


@pytest.mark.parametrize(
    ("method", "path", "body", "words"),
    [
        ("GET", "djs/hots/days/2027-01-04", None, 'Did you mean "host"'),
        ("GET", "djs/host/days/soon", None, "not a date"),
        ("GET", "djs/host/months/2027-13", None, "not a month"),
        ("GET", "djs/host/world/9999-12", None, "not a date"),
        ("GET", "djs/host/hours/5", None, "no such hour"),
        ("GET", f"djs/host/hours/{10**30}", None, "hour"),
        ("GET", "shows/none/events", None, "no show"),
        ("POST", "djs/host/messages", {"text": "..."}, "no words"),
        ("POST", "djs/host/messages", {"text": "Hello", "at": "noon"}, "not a date and time"),
        ("POST", "djs/host/run", {"hours": 0}, "--hours cannot be 0"),
        ("POST", "djs/host/run", {"checkpoint_dir": "elsewhere"}, "checkpoint dir"),
        ("POST", "shows", {"preset": "story"}, "needs a language model"),
        ("POST", "radio/control", {"target": "some/folder"}, "not a radio"),
    ],
)
def test_bad_input_is_explained(studio, method, path, body, words):
    response = studio.owner.request(method, path, json=body)
    assert (response.status_code, words in response.text) == (400, True), response.text


def test_no_page_writes_markup_or_loads_from_elsewhere():
    files = list(PAGES.rglob("*.*"))
    assert len(files) > 20
    for path in files:
        text = path.read_text(encoding="utf-8")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(", text), path
        assert not re.search(r"https?://(?!www\.w3\.org/2000/svg|localhost)", text), path
