"""The host says what the radio plays."""

import pytest

from skywave._radio.lineup import Lineup, as_music
from skywave._radio.simulator.hardware import Hardware
from skywave._radio.sync.excerpt import write_excerpt
from skywave._radio.sync.sync import sync
from skywave._records.kinds import CARD_CODES
from tests.support.board import run_board
from tests.support.radio import DAY, HOUR, MONDAY, lay_out, make_clip, make_programme

START = MONDAY - HOUR // 2


def lineup_of(programme, now, **options):
    (channel,) = programme.channels
    layouts = {layout.hour: layout for layout in channel.hours}
    return Lineup(list(layouts), layouts.get, [as_music(clip) for clip in channel.music], now, **options)


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    """Two whole days and a little, in a zone half an hour off UTC."""
    folder = tmp_path_factory.mktemp("stocked")
    programme = make_programme(folder / "clips", START, 50, song=201, speech=8)
    sync(programme, str(folder / "card"), now=START)
    return programme, folder / "card"


@pytest.mark.parametrize(
    "at",
    [START + HOUR - 2, START + 50 * HOUR - 2, MONDAY + 9 * DAY - 2, START + 10 * DAY - 2],
    ids=["across an hour", "past the end", "a rerun across midnight", "a rerun's time check and message"],
)
def test_the_radio_plays_the_lineup_from_a_synced_card_and_from_an_excerpt(stocked, tmp_path, at):
    programme, card = stocked
    flash = tmp_path / "flash"
    (tmp_path / "excerpt").mkdir()
    write_excerpt(programme, tmp_path / "excerpt", at, 8)
    assert len(list((tmp_path / "excerpt").rglob("*.WAV"))) <= 5
    whole, part = (run_board(flash, Hardware(folder=each), at, 8) for each in (card, tmp_path / "excerpt"))
    assert (whole.sound == part.sound).all()
    cues = whole.told("cue")
    plays = list(lineup_of(programme, at).between(at, at + 20))[: len(cues)]
    assert len(cues) > 2
    assert [cue["role"] for cue in cues] == [play.role for play in plays]
    assert [cue["first_block"] for cue in cues] == [play.item.first_block for play in plays]


def test_reruns_leave_out_the_kinds_that_are_tied_to_their_moment(tmp_path):
    clip = make_clip(tmp_path, 1, 100)
    layouts = {MONDAY: lay_out(MONDAY, [(kind, clip) for kind in CARD_CODES], clip)}
    lineup = Lineup([MONDAY], layouts.get, [as_music(clip)], MONDAY)
    live, rerun = ({play.item.kind for play in lineup.between(at, at + 90)} for at in (MONDAY, MONDAY + DAY))
    assert live == set(CARD_CODES)
    assert live - rerun == {"time", "alert", "message", "request", "handover"}


def test_music_alone_is_the_same_whenever_the_radio_was_switched_on(tmp_path):
    programme = make_programme(tmp_path / "clips", MONDAY, 1)
    sync(programme, str(tmp_path / "card"), now=MONDAY)
    flash, at = tmp_path / "flash", MONDAY + 5 * HOUR + 1234
    for moment in (at, at + 61):
        (cue, *_) = run_board(flash, Hardware(folder=tmp_path / "card"), moment, 0.5).told("cue")
        *_, play = lineup_of(programme, at).between(MONDAY + 5 * HOUR, moment)
        assert (cue["role"], play.item.first_block) == ("filler", 0)
        assert cue["first_block"] == pytest.approx((1000 * moment - play.start_ms) / 31.78, abs=2)


def test_hours_of_music_go_through_the_whole_collection(tmp_path):
    songs = [as_music(make_clip(tmp_path, seed, 1).model_copy(update={"blocks": 5000})) for seed in range(60)]
    plays = list(Lineup([], {}.get, songs, MONDAY).between(MONDAY, MONDAY + 3 * HOUR))
    assert len({play.item.clip for play in plays[:60]}) == 60


def test_music_stands_in_for_a_lost_clip_and_nothing_for_no_music(stocked):
    programme, _ = stocked
    lost = programme.channels[0].hours[0].items[1].clip
    plays = lineup_of(programme, START, has_audio=lost.__ne__).between(START, START + 1)
    assert [play.role for play in plays] == ["live", "filler", "live"]
    assert Lineup([], {}.get, [], MONDAY).at(1000 * MONDAY) is None
