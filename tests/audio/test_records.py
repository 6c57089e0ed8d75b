"""Records as people have them: odd tags, file names, cue sheets, playlists and stereo."""

import io
import json
import shutil
import wave
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

from skywave._audio.codec import read_clip
from skywave._audio.decoding import audio_file, read_audio, read_tags
from skywave._cli.commands.music import list_songs
from skywave._music.collection import listed_tracks, music_folder
from skywave._music.editing import edit_song, remove_songs
from skywave._music.file_names import read_name, track_numbers
from skywave._music.finding import find_music
from skywave._music.importing import add_music
from skywave._music.misread import is_garbled, mended
from skywave._music.tags import describe_song, with_every_value
from skywave._records.song import UNKNOWN_ARTIST
from skywave.errors import InputError
from tests.support.reporter import Notes
from tests.support.sound import RATE, import_in_threads, melody, write_audio


@pytest.fixture(autouse=True)
def _quick_imports(monkeypatch):
    import_in_threads(monkeypatch)


def with_id3(path, **frames):
    """An MP3 with an ID3v2.4 tag whose bytes are all labelled as Latin-1."""
    audio = write_audio(path, melody(1, sum(path.name.encode()))).read_bytes()
    tag = b"".join(
        name.encode() + (len(text) + 1).to_bytes(4) + b"\0\0\0" + text for name, text in frames.items()
    )
    header = b"ID3\4\0\0\0\0" + bytes(divmod(len(tag), 128))
    path.write_bytes(header + tag + audio[10 + audio[8] * 128 + audio[9] :])
    return path


def stereo(left, right):
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((2, 2, RATE, 0, "NONE", ""))
        out.writeframes((np.column_stack([left, right]) * 32767).astype("<i2").tobytes())
    return file


def likeness(one, other):
    length = min(len(one), len(other))
    return abs(np.corrcoef(one[:length], other[:length])[0, 1])


def names(station):
    return [track.song.label for track in listed_tracks(station)]


def test_a_collection_through_the_command(skywave, station, tmp_path, monkeypatch, capsys):
    folder = tmp_path / "music"
    with_id3(folder / "a.mp3", TIT2="Белый снег".encode("cp1251"), TPE1="Иван Петров".encode("cp1251"))
    with_id3(folder / "b.mp3", TIT2=b"It\x92s Late", TPE1=b"Ada Vale\0Ned Pike", TCON=b"Jazz\0Blues")
    with_id3(folder / "c.mp3", TIT2=b"Hop - 2011 Remaster", TPE1=b"Ned Pike", TCMP=b"1", TDRC=b"2013")
    (folder / "Ivy Cole - Mirror.wav").write_bytes(stereo(tune := melody(2), -tune).getvalue())
    write_audio(folder / "Album" / "Whole.flac", np.concatenate([melody(2, 1), melody(3, 2)]))
    (folder / "Album" / "Whole.cue").write_text(SHEET)
    (tmp_path / "Late.m3u").write_text("music/b.mp3\nmusic/Album/Whole.cue\nmusic/lost.mp3\n")

    result = skywave("music", "add", folder, tmp_path / "Late.m3u")
    assert "Added 6" in result.stdout and "Playlists: Late (3)." in result.stdout
    assert all(
        each in result.stderr for each in ("Áåëûé ñíåã", "--encoding", "out of phase", "music/lost.mp3")
    )
    edit_song(station, "It’s Late", year=1950)
    assert "Garbled" not in skywave("music", "add", folder, "--encoding", "windows-1251").stderr
    monkeypatch.chdir(station.root)
    list_songs()
    listing = capsys.readouterr().out
    assert "Ada Vale and Ned Pike - It’s Late (1950, Jazz; Blues)" in listing
    assert "Иван Петров - Белый снег" in listing and "Said as: Belyy sneg by Ivan Petrov" in listing
    assert "Remaster  [" in listing and "Said as: Hop by Ned Pike" in listing
    assert "0:02  Zoë Pike - Ebb (1962, Folk)" in listing and "0:03  Ada Vale - Flood (1962, Folk)" in listing


@pytest.mark.parametrize(
    ("texts", "encoding"),
    [
        (["Зимняя дорога", "Анна Лесная"], "cp1251"),
        (["Ночь", "The Owls"], "cp1251"),
        (["Зимняя дорога", "Анна Лесная"], "koi8-r"),
        (["Το παλιό λιμάνι", "Ελένη"], "cp1253"),
        (["夜のバス", "田中一郎"], "cp932"),
        (["夜晚的公共汽车", "李明"], "gbk"),
        (["밤의 버스", "박지민"], "cp949"),
        (["Biała łódka", "Paweł Nowak"], "cp1250"),
        (["Café “Zoë”", "Ночь"], "utf-8"),
        (["Don’t… “Go” – Yet"], "cp1252"),
        (["Þú ert hér", "Ástríður"], "cp1252"),
        (["¿Qué será? ¡Mañana!", "Søren Ærø"], "cp1252"),
        (["Hyvää yötä", "Cœur brisé à Noël"], "cp1252"),
    ],
)
def test_mislabelled_text_is_read_rightly_and_sound_text_is_left_alone(texts, encoding):
    misread = [text.encode(encoding).decode("latin-1") for text in texts]
    is_certain = encoding in ("utf-8", "cp1252")
    assert any(map(is_garbled, mended(misread))) != is_certain
    assert mended(misread, "cp1251" if is_certain else encoding) == texts
    assert mended(texts, "cp1251") == texts


def test_a_sheet_and_a_playlist_in_the_owners_encoding(station, tmp_path):
    write_audio(tmp_path / "Приливы.flac", np.concatenate([melody(2, 1), melody(3, 2)]))
    sheet = SHEET.replace("Whole", "Приливы").replace("Zoë Pike", "Зоя").replace("Ebb", "Отлив")
    (tmp_path / "disc.cue").write_bytes(sheet.encode("cp1251"))
    (playlist := tmp_path / "Sea.m3u").write_bytes("Приливы.flac".encode("cp1251"))
    add_music(station, [playlist, tmp_path / "Приливы.flac"], notes := Notes())
    assert ["garbled: save it in UTF-8" in each for each in notes.warnings] == [True, True]
    add_music(station, [playlist], notes := Notes(), encoding="cp1251")
    assert (names(station), notes.warnings) == (["Зоя - Отлив", "Ada Vale - Flood"], [])
    with pytest.raises(InputError, match='no encoding "russian"'):
        add_music(station, [playlist], encoding="russian")


@pytest.mark.parametrize(
    ("tags", "year"),
    [
        ({}, 2013),
        ({"compilation": "0", "album": "Night Buses"}, 2013),
        ({"compilation": "1"}, None),
        ({"album_artist": "Various Artists"}, None),
        ({"album": "The Very Best of Ned Pike"}, None),
        ({"album": "Dance Halls 1931-39"}, None),
        ({"album": "The Swinging 40's"}, None),
        ({"album": "Night Buses (2013 Remaster)"}, None),
        ({"title": "Hop (Remastered)"}, None),
        ({"releasetype": "album;compilation", "originaldate": "2013-02-01"}, None),
        ({"purl": "https://www.youtube.com/watch?v=aB3dE5fG7hI", "date": "20130412"}, None),
        ({"compilation": "1", "originaldate": "1947-05"}, 1947),
        ({"compilation": "1", "title": "Hop (1947)"}, 1947),
        ({"album": "Hits of the 1940s", "date": "1947"}, 1947),
        ({"title": "Hop - 2011 Remaster", "date": "1969"}, 1969),
    ],
)
def test_only_the_songs_own_year_is_kept(tags, year):
    assert describe_song("id", 1, Path("Hop.mp3"), {"date": "2013", **tags}).year == year


@pytest.mark.parametrize(
    ("credit", "artist"), [(b"Vale & Pike", "Vale & Pike"), (b"Ada Vale\0Ned Pike", "Ada Vale and Ned Pike")]
)
def test_a_taggers_list_of_artists_adds_nobody_twice(tmp_path, credit, artist):
    path = with_id3(tmp_path / "a.mp3", TPE1=credit, TXXX=b"ARTISTS\0Ada Vale\0Ned Pike")
    with audio_file(path) as file:
        assert describe_song("id", 1, path, with_every_value(path, read_tags(file))).artist == artist


def test_credits_that_repeat_or_name_nobody():
    def artist(**tags):
        return describe_song("id", 1, Path("Ivy Cole - Hop.mp3"), tags).artist

    assert artist(artist="Ada Vale feat. Ned Pike;Ada Vale;Ned Pike") == "Ada Vale feat. Ned Pike"
    assert artist(artist="Ada Vale;Ned Pike; Al") == "Ada Vale, Ned Pike and Al"
    assert artist(album_artist="Various Artists") == "Ivy Cole"


@pytest.mark.parametrize(
    ("stem", "artist", "title"),
    [
        ("12 Twelfth Light", "", "Twelfth Light"),
        ("11 Ada Vale - Light", "Ada Vale", "Light"),
        ("99 Kites", "", "99 Kites"),
        ("04-ada_vale-fourth_light", "Ada Vale", "Fourth Light"),
        ("04-fourth-light", "", "Fourth Light"),
        ("the_merry-go-round", "", "The Merry-go-round"),
        ("Night Bus - 2011 Remaster", "", "Night Bus - 2011 Remaster"),
        ("Ada Vale - Light-aB3_E5fG7hI", "Ada Vale", "Light-aB3_E5fG7hI"),
    ],
)
def test_a_files_name_is_read_beside_its_neighbours(stem, artist, title):
    assert read_name(stem, track_numbers(["02. Second.mp3", "03 Third.mp3", stem])) == (artist, title)


def test_a_number_with_no_series_around_it_is_part_of_the_name():
    for others in (["Hop.mp3", "Skip.mp3", "03 Jump.mp3"], ["12 Hats - Skip.mp3"]):
        assert read_name("12 Hats - Hop", track_numbers([*others, "12 Hats - Hop"])) == ("12 Hats", "Hop")


def test_stereo_is_turned_where_it_is_out_of_phase_and_nowhere_else():
    tune, other, hiss = melody(13), melody(13, 1), np.random.default_rng(0).normal(0, 0.005, (2, 13 * RATE))
    hissing = read_audio(stereo(tune + hiss[0], -0.8 * tune + hiss[1]))
    assert hissing.was_out_of_phase and likeness(hissing.samples, tune) > 0.99
    wide = read_audio(stereo(tune, other))
    assert not wide.was_out_of_phase and likeness(wide.samples, tune + other) > 0.99
    halfway = read_audio(stereo(tune, tune * np.where(np.arange(len(tune)) < 6 * RATE, 1, -1)))
    assert likeness(halfway.samples, tune) > 0.97


SHEET = """REM GENRE "Folk"
REM DATE 1962
PERFORMER "Zoë Pike"
TITLE "Tides"
FILE "Whole.flac" WAVE
  TRACK 01 AUDIO
    TITLE "Ebb"
    INDEX 01 00:00:00
  TRACK 02 AUDIO
    TITLE "Flood"
    PERFORMER "Ada Vale"
    INDEX 00 00:01:40
    INDEX 01 00:02:00
"""


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.replace("\n", "\r\n").encode("cp1252"),
        SHEET.encode("utf-8-sig"),
        SHEET.encode("utf-16"),
        SHEET.replace('"', "").replace("TRACK", "track").replace("  ", "\t").encode(),
        SHEET.replace("Whole.flac", "D:\\Rips\\WHOLE.WAV").encode(),
        SHEET.replace("Whole.flac", "CDImage.ape").encode(),
        SHEET.replace(" ", "\xa0").replace("Zoë\xa0", "Zoë ").replace("\n", "\xa0\n").encode(),
        SHEET.replace(' "', " “").replace('"', "”").encode(),
        f"{SHEET.strip()}\0\0\0".encode(),
        f"{SHEET}  TRACK 03 MODE1/2352\n    INDEX 01 09:00:00\n".encode(),
    ],
)
def test_cue_sheets_as_people_save_them(tmp_path, saved):
    (tmp_path / "Whole.flac").touch()
    (tmp_path / "Whole.CUE").write_bytes(saved)
    for given in (tmp_path, tmp_path / "Whole.CUE", tmp_path / "Whole.flac"):
        (file,) = find_music([given], notes := Notes()).files
        cuts = [(cut.seconds, cut.tags["title"], cut.tags["album_artist"]) for cut in file.cuts]
        assert (cuts, notes.warnings) == ([(0, "Ebb", "Zoë Pike"), (2, "Flood", "Zoë Pike")], [])


@pytest.mark.parametrize("start", ["", "INDEX 01 0:00:02:00", "INDEX 01 2 s"])
def test_a_track_with_no_start_is_not_joined_to_the_last_in_silence(tmp_path, start):
    (tmp_path / "Whole.flac").touch()
    (tmp_path / "Whole.cue").write_text(SHEET.replace("INDEX 01 00:02:00", start))
    find_music([tmp_path], notes := Notes())
    assert ["gives track 2 no start like INDEX 01" in each for each in notes.warnings] == [True]


def test_an_album_follows_its_cue_sheet(station, tmp_path):
    folder, notes, flood = tmp_path / "music", Notes(), melody(3, 2)
    write_audio(folder / "Whole.flac", np.concatenate([melody(2, 1), flood]))
    (folder / "Whole.cue").write_text(SHEET.replace("00:02:00", "00:00:00"))
    add_music(station, [folder], notes)
    assert names(station) == ["Whole"] and "starts track 2 no later than" in notes.warnings[0]

    (folder / "Whole.cue").write_text(f"{SHEET}TRACK 03 AUDIO\nINDEX 01 09:00:00\n")
    add_music(station, [folder], notes)
    assert names(station) == ["Zoë Pike - Ebb", "Ada Vale - Flood"] and "track 3" in notes.warnings[1]
    kept = read_clip(music_folder(station), listed_tracks(station)[1].clip)
    spectra = (np.abs(np.fft.rfft(each[:RATE] / 1)) for each in (kept, flood))
    assert likeness(*spectra) > 0.95
    remove_songs(station, ["Ebb"])
    assert (add_music(station, [folder]).known, names(station)) == (1, ["Ada Vale - Flood"])


def test_a_sheet_inside_the_file_and_one_for_separate_files(station, tmp_path):
    write_audio(tmp_path / "a" / "One.flac", melody(4), cuesheet=SHEET.replace('TITLE "Flood"', ""))
    for number in (1, 2):
        write_audio(tmp_path / "b" / f"track{number}.wav", melody(1, number))
    (tmp_path / "b" / "disc.cue").write_text(
        'FILE "track1.wav" WAVE\nTRACK 01 AUDIO\nTITLE "Hop"\nINDEX 01 00:00:00\n'
        'TRACK 02 AUDIO\nTITLE "Skip"\nINDEX 00 00:00:50\nFILE "track2.wav" WAVE\nINDEX 01 00:00:00\n'
    )
    add_music(station, [tmp_path / "a", tmp_path / "b"])
    assert names(station) == ["Zoë Pike - Ebb", "Ada Vale - Tides, Part 2", "Hop", "Skip"]


def test_joined_files_lose_nothing_where_their_rate_changes(tmp_path):
    parts = (write_audio(tmp_path / f"{rate}.mp3", melody(1.8, 1, rate), rate) for rate in (44_100, 48_000))
    joined = io.BytesIO(b"".join(part.read_bytes() for part in parts))
    assert len(read_audio(joined).samples) / RATE == pytest.approx(3.6, abs=0.15)


def test_playlists_as_people_save_them(tmp_path):
    song = tmp_path / "Music" / "Zoë" / "01 A Song #1.flac"
    song.parent.mkdir(parents=True)
    song.touch()
    (tmp_path / "Music" / "Lists").mkdir()
    relative = "../Zoë/01 A Song #1.flac"
    saved = {
        "crlf.m3u": f"#EXTM3U\r\n#EXTINF:9,Zoë - A Song\r\n\r\n{relative} \r\n".encode("cp1252"),
        "cr.M3U": f"#EXTM3U\r{song}\r".encode(),
        "bom.m3u8": relative.replace("/", "\\").upper().encode("utf-8-sig"),
        "wide.m3u": f'"{relative}"'.encode("utf-16"),
        "mac.m3u8": "/Users/zoe/Music/Zoe\u0308/01 A Song #1.flac".encode(),
        "windows.m3u": "D:\\My Music\\Zoë\\01 A Song #1.mp3".encode(),
        "pasted.m3u": f"\xa0#EXTM3U\n\xa0{relative}\xa0\n".encode(),
        "url.m3u": song.as_uri().encode(),
        "windows-url.m3u": f"file:///C:/Music{quote(relative[2:])}".encode(),
        "escaped.m3u": quote(relative).encode(),
        "folder.m3u": "../Zoë/".encode(),
        "old.pls": f"[playlist]\nFile1={relative}\nTitle1=A Song\nNumberOfEntries=1".encode(),
    }
    for name, data in saved.items():
        (path := tmp_path / "Music" / "Lists" / name).write_bytes(data)
        found = find_music([path], notes := Notes())
        assert ([file.path for file in found.files], notes.warnings) == ([song], []), name
        assert found.playlists == {path.stem: {song}}


def test_a_playlist_brings_in_only_audio_files_on_this_computer(tmp_path):
    (tmp_path / "notes.txt").touch()
    (tmp_path / "odd.m3u").write_text("http://127.0.0.1:9/a.mp3\nnotes.txt\nodd.m3u\nlost\x1b.mp3\n")
    assert find_music([tmp_path / "odd.m3u"], notes := Notes()).files == []
    assert "4 lines with no audio file" in notes.warnings[0] and "\x1b" not in notes.warnings[0]


def test_a_playlist_names_untagged_songs_and_outlives_their_files(station, tmp_path):
    for number in (1, 2):
        write_audio(tmp_path / "music" / f"x{number}.wav", melody(1, number))
    (playlist := tmp_path / "Quiet.m3u").write_text("#EXTINF:1,Ada Vale - Hush\nmusic/x1.wav\n")
    add_music(station, [playlist, tmp_path / "music"])
    assert (names(station), listed_tracks(station)[0].playlists) == (["Ada Vale - Hush", "x2"], ("Quiet",))
    shutil.rmtree(tmp_path / "music")
    playlist.write_text("music/x2.wav\n")
    add_music(station, [playlist])
    assert [track.playlists for track in listed_tracks(station)] == [(), ("Quiet",)]


def test_an_older_collection_gets_better_names_and_can_be_read_again(station, tmp_path):
    stems = ("03 Third", "12 Twelfth", "04-ada_vale-fourth_light", "05 x", "06 Mine")
    for seed, stem in enumerate(stems):
        write_audio(tmp_path / "music" / f"{stem}.wav", melody(1, seed))
    add_music(station, [tmp_path / "music"])
    stored = json.loads((path := music_folder(station) / "collection.json").read_bytes())
    misread = "Зимняя дорога".encode().decode("latin-1")
    titles = ("Third", "ada vale-fourth light", misread, "12 Of My Own", "12 Twelfth")
    for track, title in zip(stored["tracks"], titles, strict=True):
        track["song"] |= {"title": title, "artist": UNKNOWN_ARTIST, "year": 2013}
    path.write_text(json.dumps({"format": 1, "tracks": stored["tracks"]}))
    assert names(station) == ["Third", "Ada Vale - Fourth Light", "Зимняя дорога", "12 Of My Own", "Twelfth"]

    edit_song(station, "Third", notes="Kept")
    remove_songs(station, ["Twelfth"])
    add_music(station, [tmp_path / "music"], again=True)
    songs = [track.song for track in listed_tracks(station)]
    assert [(song.year, song.notes) for song in songs] == [(None, "Kept"), *[(None, "")] * 3]
