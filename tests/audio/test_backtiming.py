from dataclasses import replace
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from skywave._music.rotation import Playable, Rotation
from skywave._records.programme import HOUR_BLOCKS, Clip, HourLayout, Item
from skywave._rendering.backtiming import (
    LATEST_BLOCKS,
    SHORTEST_PLAY_BLOCKS,
    Break,
    Piece,
    blocks_in,
    fill_hour,
    song_item,
)


def song(number, seconds, artist=""):
    return Playable(f"s{number}", "", artist, Clip(digest=f"s{number}", blocks=blocks_in(seconds)))


def talk(slot, minute, seconds, before=None, after=None, kind="news"):
    clip = Clip(digest=f"t{slot}", blocks=blocks_in(seconds))
    speech = Piece(Item(kind=kind, title="", clip=clip, start_block=0, blocks=clip.blocks, slot=slot))
    pieces = (before and Piece(song_item(before), before), speech, after and Piece(song_item(after), after))
    return Break(blocks_in(minute * 60), tuple(filter(None, pieces)), exact=kind == "time")


def lay_out(breaks, songs, hour=0, earlier=(), kept=()):
    return fill_hour(breaks, Rotation(songs, str(hour), hour * 3600, earlier, kept))


def a_day(songs):
    hours = []
    for hour in range(24):
        breaks = [talk(0, 0, 8, kind="time"), *(talk(n, 15 * n, 25) for n in (1, 2, 3))]
        hours.append(HourLayout(hour=hour * 3600, items=lay_out(breaks, songs, hour, hours)))
    return [item for layout in hours for item in layout.items]


@given(
    lengths=st.lists(st.integers(5, 4500), min_size=1, max_size=12),
    plans=st.lists(
        st.tuples(st.integers(1, 59), st.integers(1, 1500), st.booleans(), st.booleans()), max_size=9
    ),
)
def test_any_hour_is_filled_end_to_end_and_named_songs_stay_by_their_words(lengths, plans):
    songs = [song(n, seconds) for n, seconds in enumerate(lengths)]
    breaks = [talk(0, 0, 6, kind="time")] + [
        talk(n, minute, seconds, songs[0] if back else None, songs[-1] if forward else None)
        for n, (minute, seconds, back, forward) in enumerate(sorted(plans), 1)
    ]
    items = lay_out(breaks, songs)
    assert (items[0].slot, items[0].start_block) == (0, 0)
    assert all(one.start_block + one.blocks == other.start_block for one, other in pairwise(items))
    assert items[-1].start_block + items[-1].blocks == HOUR_BLOCKS
    assert all(0 < item.blocks <= item.clip.blocks for item in items)
    assert all(item.blocks == item.clip.blocks or 0 < item.fade_blocks <= item.blocks for item in items)
    for place, item in enumerate(items):
        if item.slot and not item.fade_blocks:
            _, _, back, forward = sorted(plans)[item.slot - 1]
            assert not back or items[place - 1].song == songs[0].id
            assert not forward or items[place + 1].song == songs[-1].id


def test_nine_minute_songs_delay_no_time_check_and_no_break_by_much():
    songs = [song(n, 540) for n in range(4)]
    breaks = [
        talk(0, 0, 6, kind="time"),
        talk(1, 10, 20),
        talk(2, 30, 6, kind="time"),
        talk(3, 57, 20, after=songs[0]),
    ]
    starts = {item.slot: item.start_block for item in lay_out(breaks, songs)}
    assert (starts[0], starts[2]) == (0, blocks_in(1800))
    assert 0 <= starts[1] - blocks_in(600) <= LATEST_BLOCKS


def test_named_songs_give_way_before_any_words_do():
    songs = [song(n, 540) for n in range(12)]
    items = lay_out([talk(n, 5 * n, 30, after=songs[n]) for n in range(12)], songs)
    assert [item.blocks for item in items if item.slot is not None] == [blocks_in(30)] * 12


def test_a_day_keeps_songs_and_artists_apart_and_breaks_on_time():
    songs = [song(n, 130 + n * 37 % 140, f"artist {n % 12}") for n in range(60)]
    items = a_day(songs)
    plays = [item for item in items if item.song]
    order = [int(item.song[1:]) for item in plays]
    assert all(len(set(order[n : n + 35])) == 35 for n in range(len(order) - 35))
    assert all(len({number % 12 for number in order[n : n + 3]}) == 3 for n in range(len(order) - 3))
    assert set(order) == set(range(60))
    assert min(item.blocks for item in plays) >= SHORTEST_PLAY_BLOCKS
    assert sum(bool(item.fade_blocks) for item in plays) <= 24
    assert all(
        0 <= item.start_block - blocks_in(900 * item.slot) < blocks_in(150) for item in items if item.slot
    )


def test_a_large_collection_repeats_nothing_in_a_day():
    plays = [
        item.song for item in a_day([song(n, 150 + n % 90, f"{n % 50}") for n in range(700)]) if item.song
    ]
    assert len(plays) == len(set(plays))


def test_one_prolific_artist_does_not_wear_out_the_others_song():
    songs = [song(n, 180, "most") for n in range(9)] + [song(9, 180, "other")]
    plays = [item.song for item in a_day(songs) if item.song]
    assert plays.count("s9") < len(plays) / 5


def test_an_hour_laid_out_again_keeps_its_songs():
    songs = [song(n, 130 + n * 37 % 140) for n in range(60)]
    before = [item.song for item in lay_out([talk(0, 20, 25)], songs) if item.song]
    after = [item.song for item in lay_out([talk(0, 20, 40)], songs, hour=5, kept=before) if item.song]
    assert after == before


@given(lengths=st.lists(st.integers(60, 420), min_size=3, max_size=12))
def test_an_answer_comes_one_song_after_its_question(lengths):
    answer = replace(talk(2, 24, 20), after_one_song=True)
    breaks = [talk(0, 0, 6, kind="time"), talk(1, 20, 20), answer, talk(3, 40, 20)]
    slots = [item.slot for item in lay_out(breaks, [song(n, seconds) for n, seconds in enumerate(lengths)])]
    assert slots[slots.index(1) :][:3] == [1, None, 2]
