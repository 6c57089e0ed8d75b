from itertools import pairwise

from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._writing.house import HouseWriter
from tests.support.planning import SONGS, WIKI, make_planner, page, plan, told


def music(planner, hours=72):
    return [brief for brief in plan(planner, hours)[0] if brief.kind == "music"]


def test_songs_and_artists_are_kept_apart(station):
    briefs = music(make_planner(station))
    played = [song for brief in briefs for song in brief.songs if song]
    assert set(played) == set(SONGS)
    assert any(brief.songs[0] for brief in briefs)
    assert all(song.artist != following.artist for song, following in pairwise(played))
    assert all(song not in played[index + 1 : index + 9] for index, song in enumerate(played))


def test_an_artists_duets_are_kept_apart_and_only_what_can_be_said_is_introduced(station):
    credits = (
        "Ada Vale",
        "Ada Vale feat. Ned Pike",
        "Ada Vale & Ivy Cole",
        "Kip Teal",
        "Tam Sedge",
        "Orla Venn",
    )
    songs = [
        Song(id=str(n), title=f"{song.title} - 2011 Remaster", artist=artist, seconds=99, year=2011)
        for n, (song, artist) in enumerate(zip(SONGS, credits * 2, strict=False))
    ]
    unsayable = Song(id="x", title="静かな川", artist="Kip Teal", seconds=99)
    briefs, writer = (
        music(make_planner(station, songs=[*songs, unsayable]), 48),
        HouseWriter(station, station.dj()),
    )
    played = [song for brief in briefs for song in brief.songs if song]
    assert unsayable not in played and sum("Ada" in song.artist for song in played) > 5
    assert not any("Ada" in song.artist and "Ada" in following.artist for song, following in pairwise(played))
    assert not any(word in writer.word(brief) + told(brief) for brief in briefs for word in ("2011", "feat."))


def test_named_songs_fit_between_the_breaks(station):
    epic = Song(id="epic", title="Endless Reel", artist="The Slow Band", seconds=900)
    briefs, _ = plan(make_planner(station, songs=(*SONGS, epic), segments_per_hour=12), 24)
    assert any(brief.songs[0] for brief in briefs)
    for brief, following in pairwise(briefs):
        assert sum(song.seconds for song in (brief.songs[1], following.songs[0]) if song) < 300


def test_an_introduction_carries_the_year_the_notes_and_the_lore(station):
    song = Song(
        id="a", title="Eel Waltz", artist="Orla Venn", seconds=99, year=1951, notes="Recorded in a punt"
    )
    briefs = music(make_planner(station, pages=(*WIKI, page("Punts", "other")), songs=[song]), 7 * 24)
    assert all("1951" in told(brief) and brief.lore[0].title == "Orla Venn" for brief in briefs)
    assert 0 < sum("Recorded in a punt." in brief.facts for brief in briefs) < len(briefs) / 2


def test_the_real_year_and_an_unknown_artist_go_unsaid(station):
    song = Song(id="a", title="Eel Waltz", artist=UNKNOWN_ARTIST, seconds=99, year=2027)
    writer = HouseWriter(station, station.dj())
    for brief in music(make_planner(station, songs=[song]), 24):
        assert "Eel Waltz" in (script := writer.word(brief))
        assert "2027" not in script + told(brief)
        assert UNKNOWN_ARTIST not in script + told(brief)


def test_a_brief_can_be_moved_to_a_new_collection(station):
    fresh = [
        Song(id=name, title=f"{name} Jig", artist="Kip Teal", seconds=120)
        for name in ("Otter", "Vole", "Newt")
    ]
    planner, writer = make_planner(station, songs=fresh), HouseWriter(station, station.dj())
    briefs = music(make_planner(station), 24)
    moved = [planner.reintroduce(brief) for brief in briefs]
    assert {brief.song for brief in moved} == set(fresh)
    for old, new in zip(briefs, moved, strict=True):
        assert (new.at, new.slot, new.previous_song) == (old.at, old.slot, None)
        assert new.facts[new.framed :] == old.facts[old.framed :]
        assert new.song.title in writer.word(new)
        assert old.song.title not in writer.word(new) + told(new) + str(new.key_facts)
