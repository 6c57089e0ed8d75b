"""Links' timing and words, with no sound made."""

import asyncio
import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skywave._audio.mixing import Opening
from skywave._music.rotation import Rotation
from skywave._packs.material import load_material
from skywave._records.programme import HOUR_BLOCKS, Clip, HourLayout, blocks_in
from skywave._records.song import UNKNOWN_ARTIST, Song
from skywave._rendering.link_estimate import link_parts
from skywave._rendering.link_words import LinkWords
from skywave._rendering.links import HourLinks, Occasion, longest_away
from skywave._station.creation import create_station
from skywave._station.dj import KnowledgeLimits
from skywave._station.settings.genres import GENRES
from skywave._support.seeded import salt_of
from tests.audio.test_backtiming import song, talk
from tests.support.sound import EIGHT_AM

NOT_THE_DJ = ("song", "jingle", "drama", "advert")
NINE_MINUTES = blocks_in(540)


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    station = create_station(tmp_path_factory.mktemp("links") / "station")
    return replace(station, settings=station.settings.model_copy(update={"timezone": "UTC"}))


@pytest.fixture(scope="module")
def frames(new):
    return link_frames(new)


def link_frames(station):
    frames = load_material(station, station.dj()).world.frames
    return {name: texts for name, texts in frames.items() if name.startswith("link.")}


def details(song_id, **changes):
    return Song(**{"id": song_id, "title": f"Tune {song_id}", "artist": "Ada Lane", "seconds": 1, **changes})


class Shelf:
    song = staticmethod(details)

    def opening(self, song):
        return Opening(song.clip, 6, song.head)

    def place(self, items):
        pass


def a_break(slot, minute, seconds, kind="news", **songs):
    plain = talk(slot, minute, seconds, kind=kind, **songs)
    pieces = (replace(piece, has_dj=piece.item.kind not in NOT_THE_DJ) for piece in plain.pieces)
    return replace(plain, pieces=tuple(pieces))


def lay_out(station, frames, breaks, songs, hour=EIGHT_AM, earlier=(), pace=16, said=None):
    """A voice of `pace` characters a second, give or take."""

    async def speak(text, opening):
        (set() if said is None else said).add((text, opening))
        return Clip(digest=text, blocks=blocks_in(0.4 + len(text) / pace + salt_of(text) % 5 / 10))

    words = LinkWords(frames, station.dj(), len(songs))
    links = HourLinks(Occasion.of(station, hour, False), words, Shelf(), speak, earlier)
    items = asyncio.run(links.fill(breaks, songs, lambda: Rotation(songs, str(hour), hour, earlier, ())))
    return HourLayout(hour=hour, items=items)


def absences(items):
    away = []
    for item in items:
        if item.kind in NOT_THE_DJ:
            away.append(item)
        elif away:
            yield away
            away = []
    yield away


@settings(max_examples=60)
@given(
    lengths=st.one_of(
        *(
            st.lists(st.integers(*span), min_size=1, max_size=14)
            for span in [(30, 100), (130, 330), (420, 560)]
        ),
        st.lists(st.integers(30, 4500), min_size=1, max_size=8),
    ),
    plans=st.lists(
        st.tuples(
            st.integers(1, 59),
            st.integers(3, 150),
            st.sampled_from(["news", "advert", "jingle", "introduction", "back-announcement"]),
        ),
        max_size=8,
    ),
    time_checks=st.lists(st.booleans(), min_size=2, max_size=2),
    local_hour=st.integers(7, 21),
    pace=st.integers(7, 40),
)
def test_the_dj_is_never_away_nine_minutes_and_names_the_songs_either_side(
    new, frames, lengths, plans, time_checks, local_hour, pace
):
    songs = [replace(song(n, seconds), head=n % 2 * 30, tail=n % 3 * 60) for n, seconds in enumerate(lengths)]
    named = {"introduction": {"after": songs[0]}, "back-announcement": {"before": songs[-1]}}
    breaks = [
        a_break(n, minute, seconds, "music" if what in named else what, **named.get(what, {}))
        for n, (minute, seconds, what) in enumerate(sorted(plans), 1)
    ]
    hours = []
    for number, has_check in enumerate(time_checks):
        hour = EIGHT_AM + (local_hour + number - 8) * 3600
        opening = [a_break(0, 0, 8, "time")] * has_check
        hours.append(lay_out(new, frames, opening + breaks, songs, hour, hours, pace))
        items = hours[-1].items
        assert items[0].start_block == 0 and items[-1].start_block + items[-1].blocks == HOUR_BLOCKS
        assert all(one.start_block + one.blocks == other.start_block for one, other in pairwise(items))
        assert all(0 < item.blocks <= item.clip.blocks - item.first_block for item in items)
        assert all(item.clip.digest == item.text for item in items if item.kind == "link")
        listed = hours[-1].as_listed()
        for place, link in enumerate(listed):
            if link.kind == "link":
                beside = [item.song for item in listed[max(0, place - 1) : place + 2] if item.song]
                assert re.findall(r"Tune (s\d+)", link.text) == beside
        for part, after in pairwise(items):
            if part.kind == "link" and after.song:
                playing = songs[int(after.song[1:])]
                assert after.first_block == playing.head + Shelf().opening(playing).blocks_under(part.blocks)
    for away in absences(item for layout in hours for item in layout.items):
        assert len(away) == 1 or sum(item.blocks for item in away) <= NINE_MINUTES


def test_talk_and_the_time_of_day_set_how_long_the_dj_may_be_away(new):
    def minutes(talk, local_hour, zone="UTC"):
        station = replace(new, settings=new.settings.model_copy(update={"talk": talk, "timezone": zone}))
        blocks = longest_away(station, EIGHT_AM + (local_hour - 8) * 3600)
        return blocks and round(blocks / blocks_in(60))

    assert new.settings.talk == "regular"
    assert [minutes("regular", hour) for hour in (6, 7, 22, 23)] == [12, 8, 8, 12]
    assert [minutes("chatty", 12), minutes("chatty", 3), minutes("quiet", 12)] == [4, 8, None]
    assert minutes("regular", 1, "Asia/Kolkata") == 8  # From 06:30.


def test_days_of_links_are_varied_and_made_of_far_fewer_recordings(new, frames):
    songs, hours, said = [song(n, 130 + n * 37 % 70) for n in range(12)], [], set()
    breaks = [a_break(0, 0, 8, "time"), *(a_break(n, 15 * n, 25) for n in (1, 2, 3))]
    for number in range(4 * 24):
        hours.append(lay_out(new, frames, breaks, songs, EIGHT_AM + number * 3600, hours[-2:], said=said))
    links = [item.text for layout in hours for item in layout.as_listed() if item.kind == "link"]
    parts = [item for layout in hours for item in layout.items if item.kind == "link"]
    assert len(set(links)) > 0.95 * len(links) > 450
    assert len(said) < 0.7 * len(parts)
    listed = [details(each.id, seconds=each.blocks * 3600 / HOUR_BLOCKS) for each in songs]
    foreseen = link_parts(new, new.dj(), listed, [layout.hour for layout in hours], 4)
    assert foreseen == pytest.approx(len(said), rel=0.25)


@pytest.mark.parametrize("genre", GENRES)
def test_every_genre_words_its_links_soundly(tmp_path, genre):
    station = create_station(tmp_path / genre, genre=genre)
    assert station.settings.talk == "regular"
    dj = station.dj().model_copy(update={"knowledge": KnowledgeLimits(forbidden=("Iron Moth",))})
    words, hours = LinkWords(link_frames(station), dj, 1), range(0, 400 * 86_400, 29 * 3600)
    texts = []
    for rule in ("link.back", "link.was", "link.next"):
        known = [
            words.naming(rule, details("x", title="Why Not? (Official Video)"), hour, 0) for hour in hours
        ]
        unknown = [words.naming(rule, details("x", artist=UNKNOWN_ARTIST), hour, 0) for hour in hours]
        assert all("Why Not?" in text and "Video" not in text for text in known)
        assert all("Tune x" in text and "unknown" not in text for text in unknown)
        assert len(set(known)) > (35 if rule == "link.was" else 100)
        assert words.naming(rule, details("x", artist="The Iron Moths"), 0, 0) == ""
        texts += known + unknown
    for rule in ("station", "remark", "dawn", "morning", "afternoon", "evening", "night"):
        remarks = {words.remark((f"link.{rule}",), hour, 0) for hour in hours}
        assert len(remarks) >= (30 if rule == "remark" else 10)
        texts += remarks
    assert [text for text in texts if not re.fullmatch(r"[A-Z][^\[\]{}|*]+[.?]", text) or "?." in text] == []
