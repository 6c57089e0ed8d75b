"""Music that follows the hour and the calendar, and removed songs' audio."""

import json
import shutil
import time
from datetime import UTC, datetime

import pytest

from skywave._broadcast.programme import load_programme
from skywave._broadcast.pruning import prune_old_audio
from skywave._cli.commands.music import list_songs
from skywave._music.collection import has_audio, listed_tracks, read_collection
from skywave._music.editing import remove_songs
from skywave._music.importing import add_music
from skywave._music.library import songs_for
from skywave._music.timetable import Timetable
from skywave._records.song import Song
from skywave._station.times import parse_time
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave.errors import InputError
from tests.support.sound import import_in_threads, melody, with_sound, write_audio
from tests.support.speech_servers import SpeechServer

SONGS = [Song(id=name, title=name, artist="A", seconds=99, genre=name) for name in ("carol", "quiet", "loud")]
CAROLS = '[[sound.music]]\ngenres = "carol"\nplay = "only then"\ndates = "December"\n'
NIGHT = '[[sound.music]]\ngenres = "quiet"\nplay = "nothing else"\nat = "22:00"\nuntil = "6am"\n'


@pytest.fixture
def quick_sound(monkeypatch):
    import_in_threads(monkeypatch)
    with SpeechServer() as server:
        monkeypatch.setenv("SKYWAVE_EDGE_URL", server.edge_url)
        yield


@pytest.fixture
def station(station):
    """Without its lore, which would have to be indexed."""
    shutil.rmtree(station.root / "lore")
    return station


def timetable(station, rules, songs=SONGS):
    station = with_sound(station, rules)
    return Timetable(station, station.dj(), songs)


def at(when):
    return parse_time(when, UTC)


@pytest.mark.parametrize(
    ("rules", "when", "playing"),
    [
        (CAROLS, "2090-11-30T23:00", "loud quiet"),
        (CAROLS, "2090-12-31T23:00", "carol loud quiet"),
        (CAROLS.replace("December", "24th Dec to January 6"), "2090-01-06T12:00", "carol loud quiet"),
        (CAROLS.replace("December", "24th Dec to January 6"), "2090-01-07T12:00", "loud quiet"),
        (CAROLS + CAROLS.replace("December", "July 25"), "2090-07-25T12:00", "carol loud quiet"),
        (CAROLS + NIGHT, "2090-12-01T05:00", "quiet"),
        (CAROLS + NIGHT, "2090-12-01T06:00", "carol loud quiet"),
        (NIGHT + 'days = "sunday"', "2027-01-04T03:00", "quiet"),
        (NIGHT + 'days = "monday"', "2027-01-04T03:00", "carol loud quiet"),
        (NIGHT + 'djs = ["amos"]', "2027-01-04T03:00", "carol loud quiet"),
        (NIGHT.replace("nothing else", "Not Then"), "2027-01-04T03:00", "carol loud"),
        (CAROLS + NIGHT.replace("quiet", "carol"), "2027-01-04T03:00", "loud quiet"),
    ],
)
def test_what_the_rules_allow(station, rules, when, playing):
    assert sorted(timetable(station, rules).allowed(at(when))) == playing.split()


def test_a_rule_never_makes_silence(station):
    table = timetable(station, CAROLS + NIGHT, SONGS[:1])
    assert table.allowed(at("2090-07-01T03:00")) == {"carol"}
    carols, night = table.warnings()
    assert "play at any time" in carols and "matches none" in night


def test_the_radio_fills_in_with_what_suits_every_hour(station):
    day = range(at("2090-12-01T00:00"), at("2090-12-02T00:00"), 3600)
    assert timetable(station, CAROLS).fill_in(day) == {"quiet", "loud"}
    assert timetable(station, NIGHT).fill_in(day) == {"quiet"}
    assert timetable(station, NIGHT + NIGHT.replace("nothing else", "only then")).fill_in(day) == {"quiet"}


def test_dates_may_be_in_the_stations_own_months(station):
    rules = CAROLS.replace("December", "Frost") + '[calendar]\nmonths = ["Thaw", "Frost"]'
    table = timetable(station, rules)
    assert ["carol" in table.allowed(at(f"2090-{month}-01")) for month in ("03", "09")] == [False, True]


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        (CAROLS.replace("December", "Decembre"), 'Did you mean "December"'),
        (CAROLS.replace("December", "February 30"), "no day 30"),
        (CAROLS.replace("December", "12/01"), "Write it like"),
        (CAROLS.replace('dates = "December"', ""), "names no time"),
        (CAROLS.replace('genres = "carol"', ""), "names no songs"),
        (CAROLS.replace("only then", "always"), "'only then', 'not then' or 'nothing else'"),
        (NIGHT.replace("22:00", "22:30"), "on the hour"),
        (NIGHT + 'djs = "amoss"', 'Did you mean "amos"'),
    ],
)
def test_a_wrong_rule_is_explained(station, rules, advice):
    with pytest.raises(InputError, match=advice):
        timetable(station, rules)


def collect(station, folder, *names):
    for seed, name in enumerate(names):
        write_audio(folder / f"{name}.wav", melody(40, seed, 4000), 4000)
    add_music(station, [folder])


def named(station):
    with Journal.of(station) as journal:
        briefs = [brief for brief, _ in Ledger(journal, "mabel").slots(0, END_OF_TIME)]
    return [(brief.hour, song.title) for brief in briefs for song in brief.songs if song]


@pytest.mark.usefixtures("quick_sound")
def test_introductions_the_hours_and_the_fill_in_follow_the_rules(
    station, write, tmp_path, monkeypatch, capsys
):
    (tmp_path / "music").mkdir()
    (tmp_path / "music" / "Soft.m3u").write_text("Hush.wav\nLull.wav\n")
    collect(station, tmp_path / "music", "Hush", "Lull", "Stomp", "Carols/Holly", "Carols/Ivy")
    run = {"start": "2090-11-30T23:00", "hours": 2, "segments_per_hour": 8}
    write(**run)
    assert {"Holly", "Ivy"} & {title for _, title in named(station)}

    rules = CAROLS.replace('genres = "carol"', 'folders = "carols"')
    rules += NIGHT.replace('genres = "quiet"', 'playlists = "soft"').replace("6am", "0:00")
    station = with_sound(station, rules)
    write(**run, voice="edge", scripts_only=False)
    (channel,) = load_programme(station).channels
    heard = {hour.hour: {item.title for item in hour.items if item.song} for hour in channel.hours}
    soft = {"Hush", "Lull"}
    assert list(heard.values()) == [soft, {*soft, "Stomp", "Holly", "Ivy"}]
    assert all(title in heard[hour] for hour, title in named(station))
    assert {track.song.title for track in listed_tracks(station) if track.clip in channel.music} == soft
    monkeypatch.chdir(station.root)
    list_songs(at="2090-12-05T23:10", as_json=True)
    assert {json.loads(line)["title"] for line in capsys.readouterr().out.splitlines()} == soft


@pytest.mark.usefixtures("quick_sound")
def test_a_removed_songs_audio_goes_thirty_days_after_it_was_last_needed(
    station, write, tmp_path, monkeypatch
):
    def with_audio_on(month, day):
        monkeypatch.setattr(time, "time", datetime(2090, month, day, tzinfo=UTC).timestamp)
        prune_old_audio(station)
        return {track.song.title for track in read_collection(station).values() if has_audio(station, track)}

    collect(station, tmp_path / "music", "Named")
    write(start="2090-01-20T02:00", hours=2)
    assert named(station)
    collect(station, tmp_path / "music", "Named", "Unused", "Kept")
    with_audio_on(1, 1)
    remove_songs(station, ["Named", "Unused"])
    assert with_audio_on(1, 30) == {"Named", "Unused", "Kept"}
    assert with_audio_on(2, 1) == {"Named", "Kept"}
    assert with_audio_on(2, 18) == {"Named", "Kept"}
    assert with_audio_on(2, 20) == {"Kept"}
    assert add_music(station, [tmp_path / "music"]).added == []
    add_music(station, [tmp_path / "music" / "Named.wav"])
    assert [song.title for song in songs_for(station, station.dj())] == ["Named", "Kept"]
