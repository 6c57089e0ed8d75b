"""Whatever goes wrong, something plays."""

import struct

import pytest

from _skyradio import card
from skywave._audio.codec import read_clip
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.sync import sync
from tests.support.board import assert_unbroken, holds, longest_silence, notice, run_board
from tests.support.cards import clip_on_card, make_card, make_image, sector_of
from tests.support.radio import DAY, HOUR, MONDAY, make_programme

micropython = pytest.mark.needs("micropython")
OPENING = [("live", "time"), ("live", "music"), ("live", "song"), ("live", "song"), ("live", "message")]


def first_items(programme):
    return programme.channels[0].hours[0].items


def schedule_file(folder):
    state = card.valid_states(FolderVolume(folder).states())[0]
    with (folder / card.FOLDER / card.path_of(state.index)).open("rb") as index:
        day = card.DAY.read(index, 0, card.CHANNEL.read(index, 0).days_at)
    return folder / card.FOLDER / card.path_of(day.schedule), folder / card.FOLDER / card.path_of(state.index)


@pytest.mark.parametrize("damage", ["missing", "short", "erased"])
def test_a_bad_clip_gives_way_to_music_and_is_sent_again(programme, folder, flash, damage):
    clip = clip_on_card(folder, first_items(programme)[1].clip)
    whole = clip.read_bytes()
    clip.unlink()
    if damage != "missing":
        clip.write_bytes(whole[:4096] + (b"\xff" * (len(whole) - 4096) if damage == "erased" else b""))
    run = run_board(flash, Hardware(folder=folder), MONDAY, 7)
    assert run.cues[-4:] == [("filler", "music"), *OPENING[2:]]
    assert longest_silence(run.sound) < 0.1
    assert run.status["reported"] == 1

    result = sync(programme, str(folder), now=MONDAY)
    assert (result.damaged, result.clips_sent, clip.read_bytes()) == (1, 1, whole)
    assert FolderVolume(folder).reported() == []


@pytest.mark.parametrize("table", [0, 1], ids=["schedule", "index"])
def test_an_empty_table_gives_music_and_a_sync_mends_it(programme, folder, flash, table):
    file = schedule_file(folder)[table]
    file.write_bytes(b"")
    run = run_board(flash, Hardware(folder=folder), MONDAY, 5)
    assert run.cues == [("filler", "music")]
    assert longest_silence(run.sound) < 0.01
    sync(programme, str(folder), now=MONDAY)
    assert run_board(flash, Hardware(folder=folder), MONDAY, 7).cues == OPENING


@micropython
def test_a_read_error_has_music_in_the_gap(programme, image, flash):
    talk = programme.path_of(first_items(programme)[1].clip).read_bytes()
    hardware = Hardware(image=image, bad_sectors=(sector_of(image, talk[5120:5632]),))
    run = run_board(flash, hardware, MONDAY, 7)
    assert run.cues[-4:] == [("filler", "music"), *OPENING[2:]]
    assert run.stop["counts"]["underruns"] == 0
    assert longest_silence(run.sound) < 0.1
    assert (run.status["speed"], run.status["reported"]) == (10_000_000, 1)


@micropython
def test_a_cheap_module_is_run_at_a_speed_it_bears(programme, image, flash):
    run = run_board(flash, Hardware(image=image, card_max_hz=4_000_000), MONDAY + 20, 5)
    assert run.status["speed"] == 4_000_000
    assert_unbroken(run.sound, programme, MONDAY + 20)


@micropython
def test_a_pulled_card_is_announced_and_picked_up_again(programme, image, flash):
    changes = ((2000, "card_in", False), (9000, "card_in", True))
    run = run_board(flash, Hardware(image=image, changes=changes), MONDAY + 20, 13)
    assert run.cues == [("live", "song"), ("notice", "nocard"), ("live", "song")]
    assert holds(run.sound, notice("nocard"))
    assert run.loudness(12, 13) > 3000
    assert run.status["reported"] == 0


def test_no_card_and_an_empty_card_are_announced_again_and_again(tmp_path, flash):
    run = run_board(flash, Hardware(), MONDAY, 14)
    assert run.cues == [("notice", "nocard")] * 2
    assert holds(run.sound, notice("nocard"))
    (tmp_path / "card").mkdir()
    assert holds(run_board(flash, Hardware(folder=tmp_path / "card"), MONDAY, 2).sound, notice("empty"))


def test_a_newer_card_is_refused_aloud(folder, flash):
    state = card.valid_states(FolderVolume(folder).states())[0]
    (folder / card.FOLDER / card.STATE_FILES[0]).write_bytes(card.STATE.pack(state._replace(format=2)))
    run = run_board(flash, Hardware(folder=folder), MONDAY, 2)
    assert holds(run.sound, notice("newer"))
    assert run.status["card"] == "newer"
    assert "the card is in format 2: update the firmware" in run.log


@micropython
@pytest.mark.parametrize("condition", ["exfat", "unformatted"])
def test_a_card_in_another_format_is_recognised(tmp_path, flash, condition):
    disk = bytearray(2**21)
    if condition == "exfat":
        disk[450:458], disk[510:512] = struct.pack("<B3xI", 7, 2048), b"\x55\xaa"
        disk[2**20 : 2**20 + 11], disk[2**20 + 510 : 2**20 + 512] = b"\xeb\x76\x90EXFAT   ", b"\x55\xaa"
    (tmp_path / "card.img").write_bytes(disk)
    run = run_board(flash, Hardware(image=tmp_path / "card.img"), MONDAY, 2)
    assert run.status["card"] == condition
    assert holds(run.sound, notice("format"))


@micropython
def test_a_freshly_formatted_card_is_empty(tmp_path, flash):
    run = run_board(flash, Hardware(image=make_image(tmp_path / "card.img")), MONDAY, 2)
    assert (run.cues, run.status["card"]) == ([("notice", "empty")], "ready")


def test_after_the_schedule_whole_days_rerun_without_what_is_dated(tmp_path, flash):
    programme = make_programme(tmp_path / "clips", MONDAY - HOUR, 26)
    folder = make_card(tmp_path / "card", programme)
    run = run_board(flash, Hardware(folder=folder), MONDAY + 9 * DAY + 5 * HOUR, 9)
    filler = ("filler", "music")
    assert run.cues == [filler, ("rerun", "music"), *[("rerun", "song")] * 2, filler, ("rerun", "song")]
    talk = programme.channels[0].hours[6].items[1].clip
    assert holds(run.sound, read_clip(programme.clip_folder, talk))
    assert longest_silence(run.sound) < 0.1


def test_music_before_the_schedule_ends_in_time_for_it(programme, folder, flash):
    run = run_board(flash, Hardware(folder=folder), MONDAY - 3, 4.5)
    assert run.cues == [("filler", "music"), *OPENING[:2]]
    assert run.told("cue")[1]["first_block"] == 0


def test_an_item_that_crashes_twice_is_skipped(programme, folder, flash):
    run = run_board(flash, Hardware(folder=folder), MONDAY, 7, crash_on=first_items(programme)[1].title)
    assert run.cues[-4:] == [("filler", "music"), *OPENING[2:]]
    assert [line.split()[0] for line in run.log] == ["power", "crash:", "skipping"]
    assert longest_silence(run.sound) < 0.1


def test_the_watchdog_ends_a_hang_and_the_item_that_hangs_twice_is_skipped(programme, folder, flash):
    song, stop = first_items(programme)[-1].title, None
    for _ in range(2):
        run = run_board(flash, Hardware(folder=folder), MONDAY + 20, 60, hang_on=song, after=stop)
        stop = run.stop
        assert stop["reason"] == "watchdog"
    run = run_board(flash, Hardware(folder=folder), MONDAY + 20, 3, hang_on=song, after=stop)
    assert run.cues == [("filler", "music")]
    assert "reset by the watchdog" in run.log
