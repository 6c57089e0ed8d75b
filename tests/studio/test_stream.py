"""The channels as internet radio, through the real command and real players."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
from types import SimpleNamespace

import httpx
import pytest
from starlette.requests import Request

from skywave._audio.playback import air_time
from skywave._broadcast.changes.messages import add_message
from skywave._radio.simulator.listening import listen
from skywave._radio.sync.excerpt import write_excerpt
from skywave._station.revising import revise_settings
from skywave._station.station import load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.air.addresses import StreamAddresses
from skywave._studio.air.channels import Channels
from skywave._studio.air.icecast import PASSWORD_VARIABLE, feed, mounts_for
from skywave._studio.gate import Policy
from skywave._studio.links import Links
from skywave._support.tasks import cancel_all
from skywave.errors import InputError
from tests.support.air import (
    RATE,
    Clock,
    Icecast,
    InternetRadio,
    eventually,
    place_of,
    programme_of,
    repeat_sound,
)
from tests.support.programs import find_program
from tests.support.radio import DAY, HOUR, read_wav
from tests.support.reporter import Notes
from tests.support.sound import read_with_ffmpeg
from tests.support.studio import RunningStudio

EIGHT = 1_799_029_800  # On 4 January 2027, in Kolkata.
ICY = "Icy-MetaData: 1"


@pytest.fixture(scope="module")
def on_air(recorded, speech, tmp_path_factory):
    """A shared studio with two voiced hours, a clock to set, and an Icecast to feed when one is started."""
    folder = tmp_path_factory.mktemp("air")
    station = load_station(shutil.copytree(recorded.root, folder / "station"))
    repeat_sound(station, [EIGHT + HOUR])
    clock, icecast = Clock(folder, EIGHT), Icecast(folder)
    env = {**speech.env, **clock.env, PASSWORD_VARIABLE: Icecast.PASSWORD}
    flags = ("--allow-host", "radio.example", "--icecast", f"http://127.0.0.1:{icecast.port}/live.mp3")
    with RunningStudio(station.root, *flags, env=env) as studio:
        studio.station, studio.clock, studio.icecast = station, clock, icecast
        studio.path = f"/stream/host.mp3?token={studio.tokens[1]}"
        yield studio


@pytest.fixture
def air(on_air):
    yield on_air
    eventually(lambda: on_air.get("djs/host/stream")["listeners"] == 0)


def layout_of(station, hour):
    with Journal.of(station) as journal:
        return Ledger(journal, "host").voiced()[hour].layout


def test_the_stream_suits_a_radio_that_knows_little_http(air):
    air.clock.set(EIGHT + 100)
    with InternetRadio(air.port, air.path, "Host: localhost", ICY, "Range: bytes=0-", version="1.1") as radio:
        radio.hear(4)
        with InternetRadio(air.port, air.path) as plain:
            plain.hear(2)
            assert air.get("djs/host/stream")["listeners"] == 2
        radio.hear(2)
    assert (radio.status, radio.headers["content-type"]) == (200, "audio/mpeg")
    assert (radio.headers["icy-name"], radio.headers["icy-metaint"]) == (
        "Radio <b>Test</b>: Sam Porter",
        "8192",
    )
    assert not {"transfer-encoding", "content-length", "set-cookie"} & radio.headers.keys()
    assert "icy-metaint" not in plain.headers
    assert plain.mp3[:2] == b"\xff\xfb"
    assert plain.mp3[:12_000] in radio.mp3, "One encoder serves both."
    with InternetRadio(air.port, air.path, method="HEAD") as probe:
        assert (probe.headers["content-type"], probe.file.read()) == ("audio/mpeg", b"")


def test_the_playlist_gives_the_friends_token_and_nothing_else_opens_with_it(air):
    with httpx.Client(base_url=air.url, trust_env=False) as player:
        listed = player.get("/channels.m3u", params={"token": air.tokens[0]})
        assert listed.text.split("\r\n") == [
            "#EXTM3U",
            "#EXTINF:-1,Radio <b>Test</b>: Sam Porter",
            air.url + air.path,
            "",
        ]
        elsewhere = {"Origin": "http://home.example", "Sec-Fetch-Site": "cross-site"}
        assert player.head(air.path, headers=elsewhere).headers["access-control-allow-origin"] == "*"
        assert air.owner.head(f"{air.url}/stream/host.mp3", headers=elsewhere).status_code == 403
        for path in ("/stream/host.mp3", "/channels.m3u?token=old", f"/api/station?token={air.tokens[1]}"):
            assert player.get(path).status_code == 401
        assert player.get(air.path.replace("host", "nobody")).status_code == 404
    assert air.get("djs/host/stream")["stream"] == air.url + air.path


def test_the_playlist_opens_with_a_channel_that_has_a_broadcast(station, speech):
    (station.root / "djs" / "ada.toml").write_text('name = "Ada"\nstation_name = "Radio Weir"')
    revise_settings(station.root, djs=["ada", "host"])
    with RunningStudio(station.root, env=speech.env) as studio:
        listed = studio.owner.get(f"{studio.url}/channels.m3u").text
    assert re.findall(r"-1,(.*)\r", listed) == ["Radio <b>Test</b>: Sam Porter", "Radio Weir: Ada"]


@pytest.mark.needs("mpv", "ffprobe")
@pytest.mark.parametrize("top", [EIGHT + HOUR, EIGHT + 2 * HOUR], ids=["an hour's end", "the schedule's end"])
def test_mpv_plays_on_as_the_radio_does(air, tmp_path, top):
    air.clock.set(top - 10)
    output = ["--ao=pcm", f"--ao-pcm-file={tmp_path / 'mpv.wav'}", "--audio-format=s16", "--length=16"]
    plain = ["--msg-level=all=no,ffmpeg=debug", "--load-scripts=no", "--osc=no", "--ytdl=no"]
    played = subprocess.run(
        [find_program("mpv"), "--no-config", *plain, *output, air.url + air.path],
        capture_output=True, text=True, check=True, timeout=120,
    )  # fmt: skip
    probed = subprocess.check_output(
        [
            find_program("ffprobe"),
            "-v",
            "error",
            "-of",
            "json",
            "-show_streams",
            "-show_format",
            air.url + air.path,
        ]
    )
    (stream,), tags = json.loads(probed)["streams"], json.loads(probed)["format"]["tags"]
    assert (stream["codec_name"], stream["sample_rate"], stream["channels"]) == ("mp3", "32000", 1)
    assert tags["icy-name"] == "Radio <b>Test</b>: Sam Porter"

    titles = list(dict.fromkeys(re.findall(r"StreamTitle: (.*)", played.stdout)))
    assert titles[0] == layout_of(air.station, top - HOUR).items[-1].title
    if top == EIGHT + HOUR:
        assert titles[1] == f"Sam Porter - {layout_of(air.station, top).items[0].title}"
    else:
        assert titles[1].endswith(" (filler music)")

    write_excerpt(programme_of(air.station), tmp_path, top - 11, 30)
    listen(tmp_path, top - 11, 30, tmp_path / "radio.wav")
    radio = read_wav(tmp_path / "radio.wav")
    heard = read_with_ffmpeg(tmp_path / "mpv.wav")
    start, alike = place_of(heard[RATE // 2 : 5 * RATE // 2], radio, 0, 9)
    end, still = place_of(heard[12 * RATE : 15 * RATE], radio, start + 11, start + 12)
    assert min(alike, still) > 0.95
    assert end - start == pytest.approx(11.5, abs=0.07), "There is no gap."


def test_a_change_of_the_clock_is_followed_into_a_rerun(air):
    air.clock.set(EIGHT + 1000)
    song = next(item for item in layout_of(air.station, EIGHT).items[3:] if item.blocks > 2000)
    with InternetRadio(air.port, air.path, ICY) as radio:
        radio.hear(1)
        air.clock.set(air_time(layout_of(air.station, EIGHT), song) + 3 * DAY)
        radio.hear_until(f"{song.title} (rerun)")


def test_a_message_from_a_terminal_is_voiced_and_heard_at_the_next_break(air):
    air.clock.set(EIGHT + 600)
    with InternetRadio(air.port, air.path, ICY) as radio:
        add_message(air.station, "Your tea is ready, Sam.", "2027-01-04T08:10")

        def message():
            radio.hear(0.5)
            return [item for item in layout_of(air.station, EIGHT).items if item.kind == "message"]

        (item,) = eventually(message)
        air.clock.set(air_time(layout_of(air.station, EIGHT), item) - 6)
        radio.hear_until("Sam Porter - Message")


@pytest.mark.needs("icecast2")
def test_icecast_relays_it_through_a_restart(air):
    song = next(item for item in layout_of(air.station, EIGHT).items if item.blocks > 2000)
    for _ in range(2):
        air.clock.set(air_time(layout_of(air.station, EIGHT), song))
        with air.icecast, air.icecast.tune_in("/live.mp3") as radio:
            radio.hear_until(song.title)
        assert radio.headers["icy-name"] == "Radio <b>Test</b>: Sam Porter"
        assert radio.samples().std() > 100


@pytest.mark.needs("icecast2")
def test_a_wrong_icecast_password_is_named_and_not_shown(recorded, tmp_path, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, "not the password")
    icecast, notes = Icecast(tmp_path), Notes()
    (mount,) = mounts_for(recorded, f"http://127.0.0.1:{icecast.port}")

    async def try_it(journal):
        feeding = asyncio.create_task(feed(mount, Channels(lambda: recorded, journal, None), notes))
        await asyncio.to_thread(eventually, lambda: "refuses the password" in str(notes.warnings))
        await cancel_all([feeding])

    with icecast, Journal.of(recorded) as journal:
        asyncio.run(try_it(journal))
    assert "not the password" not in str(notes.warnings)


@pytest.mark.parametrize(
    ("host", "given"),
    [
        ("localhost", "192.168.1.9:8740"),
        ("den.local", "192.168.1.9:8740"),
        ("radio.example", "radio.example"),
    ],
)
def test_speakers_are_given_an_address_that_they_can_reach(monkeypatch, host, given):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.9"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))
    policy = Policy(Links(owner="o" * 20, guest="g" * 20), "cookie", shared=True, on_every_address=True)
    scope = {"type": "http", "path": "/", "headers": [(b"host", host.encode())], "server": ("", 8740)}
    request = Request(scope | {"app": SimpleNamespace(state=SimpleNamespace(policy=policy))})
    found = StreamAddresses.for_other_devices(request)
    assert found.stream("zoë") == f"http://{given}/stream/zo%C3%AB.mp3?token={'g' * 20}"


@pytest.mark.parametrize(
    ("url", "feeds"),
    [
        ("http://radio.example:8000", "http://radio.example:8000/host.mp3"),
        ("icecast://me@radio.example/my show", "http://radio.example:8000/my%20show"),
        ("https://[::1]/host.mp3", "https://[::1]:443/host.mp3"),
    ],
)
def test_icecast_addresses(recorded, monkeypatch, url, feeds):
    monkeypatch.setenv(PASSWORD_VARIABLE, "secret")
    assert [(mount.url, mount.dj) for mount in mounts_for(recorded, url)] == [(feeds, "host")]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("radio.example:8000/live", "not an Icecast address"),
        ("http://radio.example:port/live", "not an Icecast address"),
        ("ftp://radio.example:21/live", "not an Icecast address"),
        ("http://source:secret@radio.example/live", "holds a password"),
        ("http://radio.example/live", PASSWORD_VARIABLE),
    ],
)
def test_bad_icecast_addresses(recorded, monkeypatch, url, cause):
    monkeypatch.delenv(PASSWORD_VARIABLE, raising=False)
    with pytest.raises(InputError, match=cause) as refusal:
        mounts_for(recorded, url)
    assert "secret" not in str(refusal.value)
