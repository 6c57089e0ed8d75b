"""A sync into a radio, and what the radio's card has to say about it."""

import contextlib
import time

import pytest

from _skyradio import card
from skywave._radio.control import RemoteControl
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave._radio.sync.sync import sync
from skywave._radio.targets import open_session
from skywave.errors import SkywaveError
from tests.support.board import KEY, sync_keeping_time
from tests.support.cards import clip_on_card, contents, make_card, make_image
from tests.support.radio import HOUR, MONDAY, make_programme
from tests.support.reporter import Notes


def status_once(radio, wanted):
    with open_session(radio.address, KEY) as session:
        while not wanted(status := RemoteControl(session).status()):
            time.sleep(0.02)
        return status


def is_live(status):
    return status.on_air and status.on_air.role == "live"


def test_the_first_hour_plays_while_the_rest_is_arriving(clips, tmp_path):
    programme, seen = make_programme(clips, hours=3, song=300, speech=10), []

    class Watching(Notes):
        @contextlib.contextmanager
        def step(self, label, total, unit):
            sent = []

            def advance(amount):
                sent.append(amount)
                if not seen and sum(sent) > total - 5000:
                    seen.append(status_once(radio, is_live))

            yield advance

    (tmp_path / "card").mkdir()
    with VirtualRadio(Hardware(folder=tmp_path / "card", speed=2), KEY, at=MONDAY + 10) as radio:
        sync_keeping_time(programme, radio.address, MONDAY, reporter=Watching())
    assert seen[0].channels[0].stocked_until in (MONDAY + HOUR, MONDAY + 2 * HOUR)


@pytest.mark.parametrize(
    ("hours", "now", "until"),
    [
        ([0, 1, 2, 9], 0.5, 3),
        ([0, 1, 2, 9, 10], 5, 3),
        ([0, 1, 2, 9, 10, 12], 9.5, 11),
        ([22, 23, 24, 25, 30], 22.5, 26),
        ([20, 22, 23, 24, 72], 22.5, 25),
        ([4, 5, 8], 1, 6),
        ([0, 1, 5], 50, 6),
    ],
)
def test_the_radio_and_the_sync_agree_on_where_the_stock_breaks_off(clips, tmp_path, hours, now, until):
    whole = make_programme(clips, hours=max(hours) + 1, speech=1)
    channel = whole.channels[0]
    channel = channel.model_copy(update={"hours": tuple(channel.hours[hour] for hour in hours)})
    programme, at = whole.model_copy(update={"channels": (channel,)}), MONDAY + now * HOUR
    result = sync(programme, str(tmp_path / "card"), now=at)
    with VirtualRadio(Hardware(folder=tmp_path / "card", speed=5), KEY, at=at) as radio:
        (told,) = status_once(radio, bool).channels
    assert told.stocked_until == result.stocked_until["ada"] == MONDAY + until * HOUR


@pytest.mark.needs("micropython")
@pytest.mark.parametrize("link", ["serial", "address"])
def test_a_card_pulled_in_mid_sync_is_explained(on_air, tmp_path, link):
    hardware = Hardware(image=make_image(tmp_path / "card.img"), speed=5, out_after_writes=60)
    with VirtualRadio(hardware, KEY) as radio, pytest.raises(SkywaveError, match="finds no card"):
        sync_keeping_time(on_air, getattr(radio, link), MONDAY)


@pytest.mark.needs("micropython")
def test_status_gives_the_room_that_a_sync_has_left(on_air, tmp_path):
    image = make_image(tmp_path / "card.img", megabytes=8)
    with VirtualRadio(Hardware(image=image, speed=20), KEY) as radio:
        before = status_once(radio, lambda status: status.free_bytes).free_bytes
        sent = sync_keeping_time(on_air, radio.address, MONDAY).bytes_sent
        assert status_once(radio, bool).free_bytes <= before - sent < before


def test_a_clip_that_the_radio_reports_is_resent_over_the_link(on_air, folder):
    before, song = contents(folder), clip_on_card(folder, on_air.channels[0].music[0])
    song.write_bytes(b"\xff" * song.stat().st_size)
    with VirtualRadio(Hardware(folder=folder, speed=2), KEY, at=MONDAY + 10) as radio:
        status_once(radio, lambda status: status.bad_clips == 1)
        assert sync_keeping_time(on_air, radio.address, MONDAY).clips_sent == 1
        assert status_once(radio, is_live).bad_clips == 0
    assert contents(folder) == before


def test_a_card_synced_elsewhere_while_the_radio_slept_is_taken_up(clips, folder):
    with VirtualRadio(Hardware(folder=folder, speed=2), KEY, at=MONDAY + 10) as radio:
        with open_session(radio.address, KEY) as session:
            RemoteControl(session).sleep(0)
            time.sleep(0.3)
            sync(make_programme(clips, hours=2, djs=("bo", "ada"), edition=1), str(folder), now=MONDAY)
            RemoteControl(session).sleep(None)
        status = status_once(radio, lambda status: len(status.channels) == 2 and is_live(status))
    assert (status.channel, status.bad_clips) == ("bo", 0)


@pytest.mark.needs("micropython")
def test_a_real_card_that_is_too_small_gets_what_fits(clips, tmp_path):
    programme, image = (
        make_programme(clips, hours=9, song=20),
        make_image(tmp_path / "card.img", megabytes=0.5),
    )
    with VirtualRadio(Hardware(image=image, speed=20), KEY) as radio:
        result = sync_keeping_time(programme, radio.address, MONDAY)
    assert 0 < result.hours_left_out < 5
    fitted = make_programme(clips, hours=9 - result.hours_left_out, song=20)
    assert contents(image) == contents(make_card(tmp_path / "expected", fitted))


def test_a_missing_or_newer_card_is_explained(on_air, folder):
    with VirtualRadio(Hardware(speed=5), KEY) as radio, pytest.raises(SkywaveError, match="finds no card"):
        sync(on_air, radio.address, key=KEY)
    file = folder / card.FOLDER / card.STATE_FILES[0]
    file.write_bytes(card.STATE.pack(card.STATE.unpack(file.read_bytes())._replace(format=2)))
    with (
        VirtualRadio(Hardware(folder=folder, speed=5), KEY) as radio,
        pytest.raises(SkywaveError, match="newer"),
    ):
        sync(on_air, radio.address, key=KEY)
