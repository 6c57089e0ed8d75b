from itertools import pairwise

import pytest

from skywave._audio.codec import read_clip
from skywave._audio.mastering import TARGET_LUFS
from skywave._language.times import stated_times
from skywave._music.library import music_clips, songs_for
from skywave._music.tunes.arrangement import arrange
from skywave._music.tunes.catalogue import JINGLE, TUNES
from skywave._music.tunes.clips import place_tune
from skywave._station.creation import create_station
from skywave._station.settings.genres import GENRES
from tests.support.sound import RATE, longest_silence, lufs


def melody_of(tune):
    return [
        note for note in arrange(tune) if note.instrument in (tune.lead, tune.second) and note.level > 0.6
    ]


def test_the_melodies_differ_can_be_sung_and_come_home():
    openings = set()
    for tune in TUNES.values():
        pitches = [note.pitch for note in melody_of(tune)]
        steps = [later - earlier for earlier, later in pairwise(pitches)]
        openings.add(tuple(steps[:10]))
        assert sum(abs(step) <= 4 for step in steps) > 0.65 * len(steps), tune.title
        assert (pitches[-1] - tune.keynote) % 12 == 0, tune.title
    assert len(openings) == len(TUNES)


def test_a_station_with_no_collection_has_an_hour_of_music(station):
    clips = music_clips(station, station.dj())
    assert len(set(clips)) == len(TUNES)
    assert sum(clip.blocks for clip in clips) * 1017 / RATE > 3600
    for tune, clip in zip(TUNES.values(), clips, strict=True):
        assert clip.blocks * 1017 / RATE == pytest.approx(tune.seconds, abs=3)
    for clip in clips[::6]:
        samples = read_clip(station.clip_folder, clip)
        assert lufs(samples) == pytest.approx(TARGET_LUFS, abs=0.5)
        assert longest_silence(samples) < 0.7


def test_a_tune_is_the_same_each_time_and_a_damaged_copy_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SKYWAVE_CACHE", str(tmp_path / "cache"))
    clip = place_tune(JINGLE, tmp_path / "one")
    (cached,) = (tmp_path / "cache").rglob("*.wav")
    cached.write_bytes(bytes(cached.stat().st_size))
    assert place_tune(JINGLE, tmp_path / "two") == clip
    assert cached.read_bytes().startswith(b"RIFF")


def test_each_genre_has_its_own_names_for_the_same_recordings(tmp_path):
    heard = {}
    for genre in GENRES:
        station = create_station(tmp_path / genre, genre=genre)
        heard[genre] = songs = songs_for(station, station.dj())
        assert [(song.id, song.seconds) for song in songs] == [(t.id, t.seconds) for t in TUNES.values()]
        for song in songs:
            assert (song.said_title, song.said_artist) == (song.title, song.artist)
            assert genre == "village" or not stated_times(song.label, in_passing=True)
    assert len({song.title for songs in heard.values() for song in songs}) == len(GENRES) * len(TUNES)
    assert [song.title for song in heard["village"]] == [tune.title for tune in TUNES.values()]
    assert heard["village"][19].label == "Nora Pennywhistle - Counting Chimneys"
