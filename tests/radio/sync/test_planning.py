"""What a sync sends, keeps and clears."""

import pytest

from _skyradio import card
from skywave._radio.sync.sync import sync_volume
from skywave._radio.sync.tables import clip_name
from skywave.errors import InputError, SkywaveError
from tests.support.cards import MemoryCard, channels_on
from tests.support.radio import DAY, HOUR, MONDAY, make_programme
from tests.support.reporter import Notes

HOUR_BYTES = 3 * 11 * 512


@pytest.fixture(scope="module")
def broadcast(clips):
    """Hours `first` to `last` of one long broadcast."""
    return lambda first, last, **options: make_programme(
        clips, MONDAY + first * HOUR, last - first, song=20, speech=10, **options
    )


def hours_on(volume, channel=0):
    return sorted((start - MONDAY) // HOUR for start in channels_on(volume)[channel].hours)


def guarded(volume, hours):
    """After every change, all that is committed is there, with that many hours and some music."""

    def check():
        strand = channels_on(volume)[0]
        assert len(strand.hours) >= hours
        assert strand.music
        assert volume.files.keys() >= set(strand.clips())

    volume.watch = check


def test_it_sends_in_air_order_from_now_and_commits_the_first_hour_first(broadcast):
    programme, volume, committed = broadcast(0, 6, djs=("ada", "bo")), MemoryCard(), []
    volume.watch = lambda: committed.append(sum(len(one.hours) for one in channels_on(volume)))
    sync_volume(programme, volume, now=MONDAY + 3.5 * HOUR)
    firsts = {
        clip_name(h.items[0].clip): (h.hour - MONDAY) // HOUR for c in programme.channels for h in c.hours
    }
    assert [firsts[name] for name, _ in volume.written if name in firsts] == [
        3,
        3,
        4,
        4,
        5,
        5,
        2,
        2,
        1,
        1,
        0,
        0,
    ]
    assert committed.index(1) < 10


def test_songs_are_stored_once_and_only_changes_are_sent(broadcast):
    volume = MemoryCard()
    assert sync_volume(broadcast(0, 30), volume, now=MONDAY).clips_sent == 30 * 3 + 2
    volume.written, slots = [], volume.states()
    assert sync_volume(broadcast(0, 30), volume, now=MONDAY).bytes_sent == 0
    assert (volume.written, volume.states()) == ([], slots)
    result = sync_volume(broadcast(5, 6, edition=1), volume, now=MONDAY)
    assert (result.clips_sent, result.clips_removed, result.stocked_until) == (
        3,
        3,
        {"ada": MONDAY + 30 * HOUR},
    )


def test_a_link_with_nothing_to_do_lists_nothing(broadcast):
    volume = MemoryCard(bytes_per_second=10_000)
    sync_volume(broadcast(0, 60), volume, now=MONDAY)
    volume.listing = volume.read = None
    assert sync_volume(broadcast(40, 60), volume, now=MONDAY + 2 * DAY).bytes_sent == 0


@pytest.mark.parametrize("sound", [True, False])
def test_it_resumes_inside_a_file_and_starts_again_if_that_was_wrong(broadcast, sound):
    programme, volume = broadcast(0, 1), MemoryCard()
    song = programme.channels[0].music[0]
    whole = programme.path_of(song).read_bytes()
    volume.files[clip_name(song)] = whole[:2048] if sound else bytes(2048)
    sync_volume(programme, volume, now=MONDAY)
    assert [start for name, start in volume.written if name == clip_name(song)] == [2048] + [0] * (not sound)
    assert volume.files[clip_name(song)] == whole


@pytest.mark.parametrize("found_by", ["verify", "the radio"])
def test_a_silently_damaged_clip_is_resent(broadcast, found_by):
    programme, volume = broadcast(0, 2), MemoryCard(bytes_per_second=10_000)
    sync_volume(programme, volume, now=MONDAY)
    good, bad = (clip_name(song) for song in programme.channels[0].music)
    volume.files[bad] = volume.files[bad][::-1]
    assert sync_volume(programme, volume, now=MONDAY).clips_sent == 0
    volume.report = [good, bad] if found_by == "the radio" else []
    result = sync_volume(programme, volume, now=MONDAY, verify=found_by == "verify")
    assert (result.clips_sent, result.damaged, volume.is_intact(bad), volume.report) == (1, 1, True, [])


def test_old_days_go_but_the_last_seven_stay(broadcast):
    volume = MemoryCard()
    sync_volume(broadcast(0, 9 * 24), volume, now=MONDAY)
    sync_volume(broadcast(9 * 24, 9 * 24 + 2), volume, now=MONDAY + 9 * DAY)
    assert hours_on(volume) == list(range(2 * 24, 9 * 24 + 2))


def test_after_a_long_lapse_a_whole_day_is_still_there_to_rerun(broadcast):
    volume = MemoryCard()
    sync_volume(broadcast(0, 48), volume, now=MONDAY)
    sync_volume(broadcast(1000, 1001), volume, now=MONDAY + 1000 * HOUR)
    assert hours_on(volume) == [*range(25, 48), 1000]


def test_a_small_card_gets_the_days_that_fit_and_later_gives_up_old_ones_for_more(broadcast):
    volume, notes = MemoryCard(capacity=60 * HOUR_BYTES), Notes()
    result = sync_volume(broadcast(0, 96), volume, now=MONDAY, reporter=notes)
    fitted = len(hours_on(volume))
    assert hours_on(volume) == list(range(fitted))
    assert 48 < fitted == 96 - result.hours_left_out
    assert f"{96 - fitted} later hours did not fit" in notes.warnings[0]
    assert sync_volume(broadcast(0, 96), volume, now=MONDAY).clips_removed == 0

    guarded(volume, hours=24)
    assert sync_volume(broadcast(0, 96), volume, now=MONDAY + 2 * DAY).hours_left_out == 0
    assert hours_on(volume)[-48:] == list(range(48, 96))


def test_a_full_card_keeps_each_old_hour_until_its_replacement_is_there(broadcast):
    volume = MemoryCard(capacity=40 * HOUR_BYTES)
    sync_volume(broadcast(0, 28), volume, now=MONDAY)
    guarded(volume, hours=28)
    assert sync_volume(broadcast(0, 28, edition=1), volume, now=MONDAY).clips_sent == 28 * 3


def test_a_card_too_small_for_an_hour_is_an_error(broadcast):
    with pytest.raises(SkywaveError, match="too little for one hour"):
        sync_volume(broadcast(0, 2), MemoryCard(capacity=HOUR_BYTES), now=MONDAY)


def test_a_card_that_claims_more_room_than_it_has_keeps_what_fitted(broadcast):
    volume = MemoryCard(capacity=10 * HOUR_BYTES)
    true_space, claims = volume.space, [(512, 10**9)]
    volume.space = lambda: claims.pop() if claims else true_space()
    assert sync_volume(broadcast(0, 20), volume, now=MONDAY).hours_left_out > 0
    assert len(hours_on(volume)) >= 7


def test_a_clip_that_is_playing_is_removed_by_the_next_sync(broadcast):
    volume = MemoryCard(bytes_per_second=10_000)
    sync_volume(broadcast(0, 1), volume, now=MONDAY)
    volume.playing = clip_name(broadcast(0, 1).channels[0].hours[0].items[0].clip)
    assert sync_volume(broadcast(0, 1, edition=1), volume, now=MONDAY).clips_removed == 2
    volume.playing = None
    assert sync_volume(broadcast(0, 1, edition=1), volume, now=MONDAY).clips_removed == 1


@pytest.mark.parametrize(("agreed", "left"), [(True, ["ada"]), (False, ["ada", "zed"])])
def test_another_stations_channels_go_only_by_consent(broadcast, agreed, left):
    volume, asked = MemoryCard(), []
    sync_volume(broadcast(0, 2, station="two", djs=("zed",), edition=7), volume, now=MONDAY)
    guarded(volume, hours=1)
    sync_volume(
        broadcast(0, 2), volume, now=MONDAY, confirm=lambda question: asked.append(question) or agreed
    )
    assert asked == ["The card holds another station's channels: Zed of Radio Two. Remove them?"]
    assert [card.text(strand.id) for strand in channels_on(volume)] == left


def test_a_slow_link_gets_an_estimate_and_the_advice_to_use_a_reader(broadcast):
    fast, slow = Notes(), Notes()
    sync_volume(broadcast(0, 5), MemoryCard(bytes_per_second=10_000), now=MONDAY, reporter=fast)
    sync_volume(broadcast(0, 5), MemoryCard(bytes_per_second=4), now=MONDAY, reporter=slow)
    assert (fast.notes, fast.warnings) == (["0.1 MB to send: about 11 seconds at 10 kB/s."], [])
    assert "cannot keep ahead" in slow.warnings[0]
    assert "card reader" in slow.warnings[0]


def test_a_newer_card_is_refused_and_left_alone(broadcast):
    volume = MemoryCard()
    sync_volume(broadcast(0, 1), volume, now=MONDAY)
    volume.slots[0] = card.STATE.pack(card.STATE.unpack(volume.slots[0])._replace(format=2))
    volume.watch = pytest.fail
    with pytest.raises(InputError, match=r"format 2.*Upgrade Skywave"):
        sync_volume(broadcast(0, 2), volume, now=MONDAY)
