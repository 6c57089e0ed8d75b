"""Links and airchecks, through the commands."""

import json
import re
from datetime import datetime
from itertools import pairwise

import pytest

from skywave._broadcast.changes.edits import drop_segment, edit_segment
from skywave._broadcast.programme import load_programme
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.views.hours import HourView
from tests.support.owner import HOUR, MORNING, iso
from tests.support.sound import RATE, read_with_ffmpeg

LINK_CODE = 14


def with_links(owner):
    return [json.loads(line) for line in owner("log", "--links", "--json").stdout.splitlines()]


def checked_links(owner):
    """After a sync: each names the songs that the card has either side of it, and the DJ is not long away."""
    owner.sync()
    links = [line for line in with_links(owner) if line["kind"] == "link"]
    (channel,), either_side = owner.channels(), []
    for hour in sorted(channel.hours):
        items = channel.hours[hour].items
        for place, item in enumerate(items):
            if item.kind == LINK_CODE and (not place or items[place - 1].kind != LINK_CODE):
                after = next(other for other in items[place:] if other.kind != LINK_CODE)
                songs = (each for each in (*items[place - 1 : place], after) if each.kind == 0)
                either_side.append([each.title.rstrip(b"\0").decode().split(" - ")[1] for each in songs])
    assert [re.findall(r"Song \d|Renamed", line["text"]) for line in links] == either_side
    spoken = [
        datetime.fromisoformat(line["at"]).timestamp()
        for line in with_links(owner)
        if line["kind"] != "advert"
    ]
    assert all(0 <= later - earlier <= 540 for earlier, later in pairwise(spoken))
    return links


def test_links_stay_true_through_every_kind_of_change(owner):
    owner.set(talk="regular")
    assert "Segments: 4 " in owner.generate(1).stdout
    log, links = owner.log(), checked_links(owner)
    assert len(log) == 4 and len(links) >= 4
    assert [line for line in with_links(owner) if line["kind"] != "link"] == log
    assert links[0].keys() == log[0].keys()
    assert checked_links(owner) == links

    edit_segment(owner.station, "host", MORNING, 1, "Something else entirely.")
    stale = owner("log", "--links")
    assert "1 changed hour" in stale.stderr and "  link  " not in stale.stdout
    checked_links(owner)
    for slot in (0, 2):
        drop_segment(owner.station, "host", MORNING, slot)
    owner("message", "Tea is ready.", "--at", iso(MORNING + 2400))
    assert checked_links(owner)[0]["at"].endswith("08:00:00+00:00")

    owner("music", "edit", "Song 1", "--title", "Renamed")
    owner("music", "remove", "Song 2", "Song 3", "Song 4")
    assert "1 changed hour" in owner("log", "--links").stderr
    links = checked_links(owner)
    assert any("Renamed" in line["text"] for line in links)
    with Journal.of(owner.station) as journal:
        page = HourView.read(owner.station, Ledger(journal, "host"), MORNING).outline()
    assert [item["text"] for item in page["items"] if item["kind"] == "link"] == [
        each["text"] for each in links
    ]

    owner("dj", "rename", "host", "sam")
    assert [line["text"] for line in checked_links(owner)] == [line["text"] for line in links]

    owner.set(talk="Chatty")
    assert len(checked_links(owner)) > 1.5 * len(links)
    owner.set(talk="quiet")
    owner.sync()
    assert with_links(owner) == owner.log()
    owner.set(talk="loud")
    assert "chatty" in owner("log", status=2).stderr


def test_a_shifts_links_are_its_presenters_and_music_only_has_none(owner):
    (owner.root / "djs" / "ada.toml").write_text('name = "Ada Lane"\n[voice]\nedge = "en-GB-AdaNeural"')
    (owner.root / "world").mkdir(exist_ok=True)
    (owner.root / "world" / "links.toml").write_text('[frames.link]\nnext = "{dj} plays {title}."')
    shifts = [
        {"at": "09:00", "until": "10:00", "presenter": "ada", "djs": ["host"]},
        {"at": "10:00", "until": "11:00", "music_only": True},
    ]
    owner.set(talk="regular", shifts=shifts)
    owner.generate(3)
    own, guests, silent = load_programme(owner.station).channels[0].hours
    assert (own.hour, silent.hour) == (MORNING, MORNING + 2 * HOUR)
    assert any("Ada Lane plays" in item.text for item in guests.items)
    assert not any("Ada Lane" in item.text for item in own.items)
    assert not {item.kind for item in silent.items} & {"link", "jingle"}


def test_an_aircheck_has_all_the_talk_and_seconds_of_each_song(owner):
    owner.set(talk="regular")
    owner.generate(2)
    log = with_links(owner)
    owner("export", "--start", iso(MORNING), "--minutes", 12, "--out", "plain.mp3")
    first = next(line["text"] for line in log if line["kind"] == "link")
    assert f"] {first}\n" in (owner.root / "plain.txt").read_text(encoding="utf-8")

    for _ in range(2):
        owner("export", "--aircheck", "--hours", 2)
    (transcript,) = owner.root.glob("*-aircheck*.txt")
    cues = re.findall(r"\[0:(\d\d):(\d\d)\] (\d\d:\d\d) (.*)", transcript.read_text(encoding="utf-8"))
    assert [cue[2:] for cue in cues if cue[3][0] != "("] == [
        (each["at"][11:16], each["text"]) for each in log
    ]
    items = [item for layout in load_programme(owner.station).channels[0].hours for item in layout.items]
    music = [cue[3] for cue in cues if cue[3][0] == "("]
    assert set(music) == {f"({i.kind.title()}: {i.title})" for i in items if i.kind in ("song", "jingle")}
    talk = sum(item.blocks for item in items if item.kind not in ("song", "jingle")) * 1017 / RATE
    seconds = len(read_with_ffmpeg(transcript.with_suffix(".mp3"))) / RATE
    assert seconds == pytest.approx(talk + len(music) + len(set(music)), rel=0.01)
    assert seconds - 60 * int(cues[-1][0]) - int(cues[-1][1]) < 3.2
