import shutil

import numpy as np
import pytest

from skywave._audio.cache import prune_clips
from skywave._audio.codec import is_stored, read_clip
from skywave._audio.mastering import TARGET_LUFS
from skywave._audio.playback import air_time, render_stretch
from skywave._music.editing import edit_song, remove_songs
from skywave._music.importing import add_music
from skywave._music.library import songs_for
from skywave._records.programme import HOUR_BLOCKS, Channel
from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave._station.creation import create_station
from skywave.errors import InputError
from tests.support.sound import (
    EIGHT_AM,
    RATE,
    longest_silence,
    lufs,
    melody,
    rendering,
    segment,
    with_sound,
    write_audio,
)

WORDS = (
    "Here is a fine old record for everyone who is out early this morning, and for those still in bed too."
)


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    folder = tmp_path_factory.mktemp("collection")
    for n in range(5):
        write_audio(
            folder / "files" / f"Band {n} - Song {n}.wav", melody(50 + 3 * n, n, 8000, 0.1 * (n + 1)), 8000
        )
    station = create_station(folder / "station")
    add_music(station, [folder / "files"])
    return station.data_folder / "music"


@pytest.fixture
def songs(station, collection, speech):
    shutil.copytree(collection, station.data_folder / "music")
    return songs_for(station, station.dj())


def an_hour(songs, news="The bridge is open again, and the ferry runs at noon."):
    return [
        segment(0, 0, "It's 8:00 on a fine wet morning, and this is the radio.", "time"),
        segment(1, 15, WORDS, "music", song=songs[1]),
        segment(2, 30, news),
        segment(3, 30, "Buy more soap, and smell like the first day of spring.", "advert", announcer=True),
        segment(
            4,
            45,
            "That was a song that I have loved for years and years.",
            "music",
            song=songs[0],
            previous_song=songs[2],
        ),
    ]


def lay_out(station, segments, previous=None, hour=EIGHT_AM, earlier=()):
    with rendering(station) as renderer:
        return renderer.run(renderer.lay_out(hour, segments, earlier, previous)), renderer


def has_every_clip(station, layout):
    return all(is_stored(station.clip_folder, item.clip) for item in layout.items)


def place_of(layout, slot):
    return next(place for place, item in enumerate(layout.items) if item.slot == slot)


def test_an_hour_sounds_like_radio(station, songs, speech):
    layout, _ = lay_out(station, an_hour(songs))
    items, intro = layout.items, place_of(layout, 1)
    assert [item.kind for item in items[:3]] == ["time", "jingle", "song"]
    assert (items[intro + 1].song, items[place_of(layout, 4) - 1].song) == (songs[1].id, songs[2].id)
    assert place_of(layout, 3) == place_of(layout, 2) + 1
    assert all(0 <= air_time(layout, items[place_of(layout, n)]) - EIGHT_AM - 900 * n < 75 for n in (1, 2))
    assert len({request["voice"] for request in speech.requests}) == 2

    heard = render_stretch(
        station.clip_folder, Channel(id="", name="", hours=[layout], music=()), EIGHT_AM, 3600
    )
    assert len(heard) == 3600 * RATE
    assert longest_silence(heard) < 1.5
    assert heard.min() > -31_000 and heard.max() < 31_000
    for clip in {item.clip for item in items}:
        assert lufs(read_clip(station.clip_folder, clip)) == pytest.approx(TARGET_LUFS, abs=0.75)
    for item in items[1:]:
        steps = np.abs(np.diff(heard[item.start_block * 1017 - 1 :][:200].astype(int)))
        assert steps[0] <= max(100, 1.5 * steps[1:].max())
    assert np.abs(heard[HOUR_BLOCKS * 1017 - 30 :]).max() < 100


def test_the_dj_talks_over_the_ducked_opening_and_the_song_is_stored_once(station, songs):
    edit_song(station, songs[1].id, intro=20)
    layout, _ = lay_out(station, an_hour(songs))
    speech, song = layout.items[place_of(layout, 1) :][:2]
    assert 4 < song.first_block * 1017 / RATE <= 6.1
    assert {item.clip for item in layout.items if item.song == song.song} == {song.clip}
    opening = read_clip(station.clip_folder, song.clip, 0, song.first_block).astype(float)
    mixed = read_clip(station.clip_folder, speech.clip)[-len(opening) :]

    def share(part):
        return mixed[part] @ opening[part] / (opening[part] @ opening[part])

    assert share(slice(0, -RATE)) == pytest.approx(0.15, abs=0.06)
    assert share(slice(-300, None)) == pytest.approx(1, abs=0.03)


def test_nothing_is_rendered_twice_and_an_edit_renders_one_clip(station, songs, speech):
    first, renderer = lay_out(station, an_hour(songs))
    assert renderer.speech_rendered == 5
    again, renderer = lay_out(station, an_hour(songs), first)
    assert (again, renderer.speech_rendered) == (first, 0)
    edited, renderer = lay_out(
        station, an_hour(songs, "The bridge is shut again, and so is the ferry."), first
    )
    assert (renderer.speech_rendered, len(speech.requests)) == (1, 6)
    assert edited.fingerprint != first.fingerprint
    assert len({item.clip for item in edited.items} - {item.clip for item in first.items}) == 1

    assert prune_clips(station, [], [edited]) == 0
    assert prune_clips(station, [first], [edited]) > 0
    assert has_every_clip(station, edited) and not has_every_clip(station, first)
    shutil.rmtree(station.clip_folder)
    assert has_every_clip(station, lay_out(station, an_hour(songs), first)[0])


def test_the_fingerprint_follows_what_is_heard(station, songs):
    def fingerprint(table="", engine="edge", **voice):
        dj = station.dj().model_copy(update={"voice": Voice(**voice)})
        with rendering(with_sound(station, table), engine, dj) as renderer:
            return renderer.fingerprint(EIGHT_AM, an_hour(songs))

    plain = fingerprint()
    assert fingerprint('pronunciations.unheard = "x"\nspeech.retries = 1', piper="other") == plain
    tables = [
        'pronunciations.ferry = "fairy"',
        "talk_over_seconds = 0",
        "jingles_per_hour = 2",
        "keep_tunes = true",
    ]
    changed = [
        *map(fingerprint, tables),
        fingerprint(engine="piper"),
        fingerprint(colour="am"),
        fingerprint(pace=2),
    ]
    assert len({plain, *changed}) == 8


def test_a_named_song_plays_after_the_collection_changes(station, songs, tmp_path):
    first, _ = lay_out(station, an_hour(songs))
    remove_songs(station, [songs[1].id])
    (new,) = add_music(station, [write_audio(tmp_path / "New.wav", melody(40, 8, 8000), 8000)]).added
    prune_clips(station, [first], [])
    layout, _ = lay_out(station, an_hour(songs), first)
    plays = [item.song for item in layout.items]
    assert plays[place_of(layout, 1) + 1] == songs[1].id
    assert plays.count(songs[1].id) == 1 and new.id in plays
    assert has_every_clip(station, layout)


def test_a_show_is_voiced_line_by_line_and_what_overflows_is_reported(station, songs, speech):
    voices = [Voice(edge=f"en-US-{name}Neural") for name in ("Ann", "Bob")]
    lines = [Line(speaker="", text=f"{WORDS} {n}", voice=voices[n % 2]) for n in range(4)]
    layout, renderer = lay_out(station, [segment(n, n // 3, "", "show", lines=lines) for n in range(150)])
    assert sorted("Ann" in request["voice"] for request in speech.requests) == [False, False, True, True]
    assert sum(item.blocks for item in layout.items) == HOUR_BLOCKS
    assert "more speech than fits" in renderer.warnings[0]


def test_the_owners_jingles_take_turns_and_a_bad_one_is_named(station, songs):
    for seed, name in enumerate(["one", "mabel/two", "amos/his", "Amos/Night/late"]):
        write_audio(station.root / "Jingles" / f"{name}.wav", melody(2, seed))
    (station.root / "Jingles" / "bad.mp3").write_text("no")
    layout, renderer = lay_out(with_sound(station, "jingles_per_hour = 3"), [])
    assert sorted(item.title for item in layout.items if item.kind == "jingle") == ["one", "two"]
    assert "bad.mp3" in renderer.warnings[0]


def test_dramas_air_in_order_and_go_on_after_the_time_check(station, songs):
    for number, seconds in [(10, 200), (2, 3)]:
        write_audio(station.root / "plays" / f"Part {number}.wav", melody(seconds, number, 8000), 8000)
    slot = 'dramas = [{ folder = "plays", at = "8:59 am", days = ["Mon", "wednesday"], first = 2027-01-04 }]'
    station = with_sound(station, slot)

    def dramas(hour, earlier=()):
        layout, _ = lay_out(station, [segment(0, 0, "Time.", "time", hour)], hour=hour, earlier=earlier)
        return layout, [item for item in layout.items if item.kind == "drama"]

    assert [[item.title for item in dramas(EIGHT_AM + day * 86_400)[1]] for day in (0, 1, 7)] == [
        ["Part 2"],
        [],
        ["Part 2"],
    ]
    wednesday, (begun,) = dramas(EIGHT_AM + 2 * 86_400)
    after, (rest,) = dramas(wednesday.hour + 3600, [wednesday])
    assert (begun.title, after.items[1]) == ("Part 10", rest)
    assert rest.first_block == begun.blocks - begun.fade_blocks
    assert rest.first_block + rest.blocks == rest.clip.blocks


@pytest.mark.parametrize(
    ("slot", "complaint"),
    [
        ('folder = "..", at = "9pm"', "outside the station"),
        ('folder = "djs", at = 21:00:00', "no audio files"),
        ('folder = "x", at = "25:00"', r"line 4.*not a time of day"),
        ('folder = "x", at = "21:00", days = "Mondy"', 'Did you mean "monday"'),
        ('folder = "x", at = "21:00", djs = "mable"', 'Did you mean "mabel"'),
    ],
)
def test_a_wrong_drama_slot_is_explained(station, slot, complaint):
    with pytest.raises(InputError, match=complaint):
        lay_out(with_sound(station, f"dramas = [{{ {slot} }}]"), [])
