"""One bad part stops nothing else."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from skywave._audio.playback import air_time
from skywave._broadcast.programme import load_programme
from skywave._music import cataloguing
from skywave._music.collection import listed_tracks, music_folder
from skywave._radio.sync.folder import FolderVolume
from skywave._radio.sync.tables import clip_name
from skywave._records.programme import clip_path
from tests.support.owner import HOUR, MORNING, iso
from tools.bench_catalogue import made_up_tracks


def change_four_bytes(path):
    with path.open("r+b") as file:
        file.seek(2000)
        file.write(b"\x01rot")


def run_sql(owner, statement):
    with closing(sqlite3.connect(owner.root / ".skywave" / "journal.sqlite")) as journal, journal:
        assert journal.execute(statement).rowcount


@pytest.mark.parametrize("repair", ["after a sync", "at once", "from a copy"])
def test_a_damaged_song_is_named_played_around_and_repaired(owner, template, tmp_path, repair):
    owner.generate(1)
    track, songs = listed_tracks(owner.station)[2], template / "songs"
    change_four_bytes(clip_path(music_folder(owner.station), track.clip))
    if repair == "after a sync":
        said = owner.sync().said
        assert '"Song 2" by Band 2 is damaged' in said and "Made the folder" in said
        assert clip_name(track.clip) not in set(owner.channels()[0].clips())
    if repair == "from a copy":
        songs = shutil.copytree(songs, tmp_path / "copy")
    added = owner("music", "add", songs).said
    assert repair == "from a copy" or "Added 1, had 5" in added
    assert "Warning" not in owner.sync().said
    assert clip_name(track.clip) in owner.channels()[0].hours[MORNING].clips


def test_listen_plays_around_a_damaged_song_too(owner, tmp_path):
    owner.generate(1)
    clip, (layout,) = listed_tracks(owner.station)[2].clip, load_programme(owner.station).channels[0].hours
    change_four_bytes(clip_path(music_folder(owner.station), clip))
    # Listening copies only what it plays.
    playing = next(air_time(layout, item) for item in layout.items if item.clip == clip) + 60
    said = owner("listen", "--at", iso(playing), "--seconds", 1, "--out", tmp_path / "heard.wav").said
    assert '"Song 2" by Band 2 is damaged' in said and "Wrote 1 seconds" in said


def test_a_damaged_show_is_named_and_the_list_goes_on(owner):
    owner.generate(1)
    run_sql(owner, "INSERT INTO shows VALUES ('debate-1', '{}')")
    assert "debate-1" not in owner("show", "--list").stdout
    assert "show debate-1 is damaged" in owner("show", "--resume", "debate-1", status=1).said


def test_month_needs_no_radio_but_names_a_damaged_list_of_them(owner, home):
    result = owner("month", "--ahead", 0.04)
    assert "Warning: No radio is paired yet" in result.stderr and "nothing was synced" in result.stderr
    assert "skywave sync TARGET" in result.stdout
    (home / "radios.json").write_text("{")
    assert "radios.json is damaged" in owner("month", "--ahead", 0.04, status=2).said


def test_damaged_speech_is_voiced_again(owner):
    owner.generate(1)
    change_four_bytes(min(owner.station.clip_folder.glob("*/*"), key=lambda path: path.stat().st_size))
    assert "Making 1 damaged clip again" in owner.sync().said
    assert list(owner.channels()[0].hours) == [MORNING]


@pytest.mark.parametrize("rot", ["'{}'", "CAST(x'ff7b' AS TEXT)"])
def test_damaged_rows_are_named_and_the_rest_goes_on(owner, rot):
    owner.generate(3)
    before = owner.log()
    run_sql(owner, f"UPDATE scripts SET script = {rot} WHERE hour = {MORNING} AND slot = 1")
    run_sql(owner, f"UPDATE layouts SET layout = {rot} WHERE hour = {MORNING + HOUR}")
    run_sql(owner, f"UPDATE broadcasts SET run = {rot}")
    run_sql(owner, f"INSERT INTO edits VALUES ('host', {MORNING}, 2, {rot})")
    assert len(owner.log()) == len(before) - 1
    assert "is damaged" in owner.sync().said and len(owner.channels()[0].hours) == 3
    owner.follow(owner("log").stderr)
    assert [line["text"] for line in owner.log()] == [line["text"] for line in before]

    run_sql(owner, f"UPDATE briefs SET brief = {rot} WHERE hour = {MORNING + 2 * HOUR} AND slot = 0")
    run_sql(owner, f"UPDATE hours SET world = {rot} WHERE hour = {MORNING + 2 * HOUR}")
    shutil.rmtree(owner.root / "checkpoints")
    assert "a brief of host's" in owner.sync().said
    owner.follow(owner("generate", "--hours", 1, status=1).said.rpartition(" All finished")[0])
    assert len(owner.log()) == len(before)


@pytest.mark.parametrize(
    "command",
    [
        ("sync", "card"),
        ("month", "card"),
        ("generate",),
        ("message", "Tea"),
        ("flash", "--port", "COM99", "-y"),
    ],
)
def test_a_clock_before_2000_is_explained(owner, command):
    owner.generate(1)
    before, owner.now = owner.log(), 1000
    assert "clock says 1970-01-01" in owner(*command, status=1).said
    assert owner.log() == before and not (owner.root / "card").exists()


@pytest.mark.parametrize("rot", [b"", b"\xff\xfe\x00rot", b"0123"])
def test_a_damaged_id_is_mended(owner, rot):
    owner.generate(1)
    owner.sync()
    (owner.root / ".skywave" / "id").write_bytes(rot)
    said = owner.sync().said
    assert "is mended" in said and "up to date" in said


def test_a_damaged_id_with_no_spare_is_replaced(owner):
    owner.generate(1)
    (owner.root / ".skywave" / "id").write_bytes(b"\xff\xfe")
    assert "has a new id" in owner.sync().said
    assert "Warning" not in owner.sync().said


@pytest.mark.parametrize("writes", [1, 6, 12])
def test_a_card_pulled_in_mid_sync(owner, tmp_path, monkeypatch, writes):
    owner.generate(1)
    write, done = FolderVolume.write, []

    def write_then_pull(*arguments):
        done.append(write(*arguments))
        if len(done) == writes:
            owner.card.rename(tmp_path / "pocket")
            owner.card.mkdir()  # Its mount point stays.

    monkeypatch.setattr(FolderVolume, "write", write_then_pull)
    assert "was pulled out" in owner.sync(status=1).said
    owner.card.rmdir()
    (tmp_path / "pocket").rename(owner.card)
    owner.sync()
    assert list(owner.channels()[0].hours) == [MORNING]


def test_escapes_in_a_djs_file_never_reach_the_terminal(owner):
    evil = r"\u001b]0;owned\u0007\u001b[2J\u009b31m"
    settings = f'name = "Sam{evil}"\ncatchphrases = ["Stay{evil} close."]\n'
    (owner.root / "djs" / "host.toml").write_text(settings)
    said = owner("generate", "--start", iso(MORNING), "--hours", 24, "--scripts-only").said
    said += owner("generate", "--resume").said + owner("log").said
    said += owner("doctor", status=(0, 1)).said + owner("message", "Tea").said
    assert "Stay" in said and said.replace("\n", "").isprintable()


def test_cataloguing_compares_a_song_with_few_others_and_still_finds_its_twin(owner, monkeypatch):
    compared, is_twin, chance = [], cataloguing._is_twin, random.Random(1)
    monkeypatch.setattr(cataloguing, "_is_twin", lambda *pair: compared.append(1) or is_twin(*pair))
    tracks, new = {}, made_up_tracks(1000, tagged=False)
    catalogue = cataloguing.Catalogue(owner.station, tracks)
    for track in new:
        catalogue.enter(track)
    for n, track in enumerate(new):
        song = track.song.model_copy(
            update={"id": str(n), "seconds": track.song.seconds + chance.uniform(-1, 1)}
        )
        contour = tuple(level + chance.randint(-1, 1) for level in track.contour)
        catalogue.enter(track.model_copy(update={"song": song, "contour": contour, "digest": f"{n:064}"}))
    assert len(tracks) == 1000 and len(compared) < 2000
