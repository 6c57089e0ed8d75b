import json
import shutil
import wave
from pathlib import Path

import numpy as np
import pytest

from skywave._music.collection import listed_tracks, music_folder
from skywave._music.editing import edit_song, remove_songs
from skywave._music.importing import add_music
from skywave._music.library import music_clips, songs_for
from skywave._music.tags import describe_song
from skywave._music.tunes.catalogue import TUNES
from skywave._records.song import UNKNOWN_ARTIST
from skywave._station.settings.music import Selection
from skywave.errors import InputError, SkywaveError
from tests.support.reporter import Notes
from tests.support.sound import melody, with_sound, write_audio


def test_a_folder_as_people_keep_it(skywave, station, tmp_path):
    folder = tmp_path / "Música"
    kinds = [
        ("a.mp3", 44_100, "stereo", {"cover": True, "date": "1947-03-01", "genre": "Swing"}),
        ("b.FLAC", 96_000, "5.1", {"cover": True}),
        ("c.m4a", 22_050, "mono", {"cover": True}),
        ("d.ogg", 44_100, "stereo", {}),
        ("e.opus", 48_000, "stereo", {}),
        ("f.wav", 8_000, "mono", {}),
    ]
    for seed, (name, rate, layout, more) in enumerate(kinds):
        write_audio(
            folder / name, melody(3, seed, rate), rate, layout, title=f"Song {name[0]}", artist="Zoë", **more
        )
    write_audio(folder / "Live" / "Beyonce\u0301 - what.MP3", melody(3, 9))
    shutil.copy(folder / "a.mp3", folder / "copy of a.mp3")
    write_audio(folder / "a.flac", melody(3, 0), title="song A", artist="ZOE")
    for clutter in ("._a.mp3", "cover.jpg", "Thumbs.db", "list.m3u", "__MACOSX/x.mp3"):
        (folder / clutter).parent.mkdir(exist_ok=True)
        (folder / clutter).write_bytes(b"\0\5\26\7")
    (folder / "page.mp3").write_text("<html>Not found</html>")
    (folder / "empty.flac").touch()
    (folder / "playlist.mp3").write_text("ffconcat version 1.0\nfile f.wav\n")
    write_audio(folder / "hush.wav", np.zeros(32_000, np.float32))

    result = skywave("music", "add", folder)
    assert "Added 7, had 2 already, left out 4." in result.stdout
    assert all(name in result.stderr for name in ("page.mp3", "empty.flac", "playlist.mp3", "hush.wav"))
    songs = {song["title"].lower(): song for song in skywave.json("music", "list")}
    assert sorted(songs) == [*(f"song {letter}" for letter in "abcdef"), "what"]
    assert (songs["what"]["artist"], songs["song f"]["artist"]) == ("Beyoncé", "Zoë")
    assert (songs["song a"]["year"], songs["song a"]["genre"]) == (1947, "Swing")
    assert all(song["seconds"] == pytest.approx(3, abs=0.15) for song in songs.values())
    assert len(list(music_folder(station).glob("*/*.wav"))) == 7

    shutil.rmtree(folder)
    assert len(music_clips(station, station.dj())) == len(list(station.clip_folder.glob("*/*.wav"))) == 7
    skywave("music", "edit", "WHAT", "--notes", "Gran's favourite", "--year", 1950, "--intro", 0.5)
    assert "before the singing" in skywave("music", "edit", "what", "--intro", "nan", status=2).stderr
    assert "Did you mean" in skywave("music", "remove", "Son b", status=2).stderr
    skywave("music", "remove", "zoe - song b")
    listing = skywave("music", "list").stdout
    assert (
        "Beyoncé - what (1950, 0.5 s intro)" in listing
        and "Gran's favourite" in listing
        and "Song b" not in listing
    )


@pytest.mark.parametrize(
    ("name", "artist", "title"),
    [
        ("Beyoncé - what?", "Beyoncé", "what?"),
        ("07 - The Band – A Song - Live", "The Band", "A Song - Live"),
        ("The_Band_-_A_Song", "The Band", "A Song"),
        ("The Band - Album - 03 - A Song", "The Band", "A Song"),
        ("1-07 A Song", UNKNOWN_ARTIST, "A Song"),
        ("3. A Song", UNKNOWN_ARTIST, "A Song"),
        ("50 Hats - 99 Kites", "50 Hats", "99 Kites"),
        ("Jay-Jay\x1b", UNKNOWN_ARTIST, "Jay-Jay"),
    ],
)
def test_names_come_from_the_file_when_tags_say_nothing(name, artist, title):
    song = describe_song("id", 1, Path(f"{name}.mp3"), {"artist": "Unknown Artist", "title": "Track 01"})
    assert (song.artist, song.title) == (artist, title)


def test_windows_1252_tags_and_a_cut_off_file(station, tmp_path):
    old = write_audio(tmp_path / "old.wav", melody(2), title="Caf#", artist="X")
    old.write_bytes(old.read_bytes().replace(b"Caf#", "Café".encode("cp1252")))
    cut = write_audio(tmp_path / "cut.mp3", melody(6, 1))
    cut.write_bytes(cut.read_bytes()[: cut.stat().st_size // 2])
    assert [(s.title, round(s.seconds)) for s in add_music(station, [old, cut]).added] == [
        ("Café", 2),
        ("cut", 3),
    ]


def test_wrong_paths_and_endless_tracks_are_refused(station, tmp_path):
    with pytest.raises(InputError, match="There is no"):
        add_music(station, [tmp_path / "absent"])
    with pytest.raises(InputError, match="no audio files"):
        add_music(station, [station.root / "djs"])
    with wave.open(str(tmp_path / "long.wav"), "wb") as long:
        long.setparams((1, 1, 1000, 0, "NONE", ""))
        long.writeframes(bytes(76 * 60 * 1000))
    notes = Notes()
    assert add_music(station, [tmp_path / "long.wav"], notes).added == []
    assert "longer than 75 minutes" in notes.warnings[0]


def test_adding_again_follows_new_tags_and_respects_removal(station, tmp_path):
    folder = tmp_path / "music"
    one, two = (write_audio(folder / f"A - {n}.wav", melody(2, n)) for n in (1, 2))
    first, _ = add_music(station, [folder]).added
    edit_song(station, "1", notes="Mine", intro=1)
    remove_songs(station, ["2"])
    write_audio(one, melody(2, 1), title="One")
    assert add_music(station, [folder]).added == []
    assert [(s.id, s.title, s.notes) for s in songs_for(station, station.dj())] == [(first.id, "One", "Mine")]
    assert listed_tracks(station)[0].song.intro == 1
    assert [song.title for song in add_music(station, [two]).added] == ["2"]


def test_each_dj_plays_their_own_folders_or_genres(station, tmp_path):
    assert [song.id for song in songs_for(station, station.dj())] == list(TUNES)
    for seed, (name, genre) in enumerate(
        [("Café/a", ""), ("Rock/Live/b", "Vocal Jazz"), ("Rocket/c", "Jazzy")]
    ):
        write_audio(tmp_path / "music" / f"{name}.wav", melody(31, seed, 8000), 8000, genre=genre)
    write_audio(tmp_path / "music" / "beep.wav", melody(1))
    add_music(station, [tmp_path / "music"])
    notes = Notes()

    def plays(**taste):
        dj = station.dj().model_copy(update={"music": Selection(**taste)})
        return "".join(song.title for song in songs_for(station, dj, notes))

    assert (plays(), plays(folders=["ROCK"]), plays(folders=["cafe", "rock\\live\\"])) == ("abc", "b", "ab")
    assert (plays(genres=["jazz"]), notes.warnings) == ("b", [])
    assert plays(genres=["polka"]) == "abc" and "plays everything" in notes.warnings[0]
    assert len(songs_for(with_sound(station, "keep_tunes = true"), station.dj())) == 3 + len(TUNES)


@pytest.mark.parametrize(
    ("stored", "fix"), [({"format": 2}, "Upgrade"), ({"format": 1, "tracks": 3}, "damaged")]
)
def test_a_newer_or_damaged_catalogue_is_refused(station, stored, fix):
    music_folder(station).mkdir(parents=True)
    (music_folder(station) / "collection.json").write_text(json.dumps(stored))
    with pytest.raises(SkywaveError, match=fix):
        listed_tracks(station)
