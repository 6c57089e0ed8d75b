import numpy as np
import pytest

from skywave._radio.simulator.listening import listen
from skywave._radio.sync.sync import sync
from tests.support.radio import (
    DAY,
    HOUR,
    MONDAY,
    assert_is_broadcast,
    both_interpreters,
    interpreter,
    make_programme,
    read_wav,
    scheduled_samples,
)

START = MONDAY + DAY - HOUR


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stocked")
    programme = make_programme(folder / "clips", START, djs=("ada", "bo"))
    sync(programme, str(folder / "card é"), now=START)
    return programme, folder / "card é"


@both_interpreters
@pytest.mark.parametrize("offset", [0, 3, 100, HOUR - 3], ids=["top", "talk-over", "mid-song", "midnight"])
def test_the_captured_samples_are_the_scheduled_clips(stocked, tmp_path, python, offset):
    programme, card = stocked
    heard = listen(card, START + offset, 9, tmp_path / "out.wav", interpreter=interpreter(python))
    assert (heard.seconds, heard.underruns, heard.problems) == (9, 0, ())
    assert_is_broadcast(read_wav(tmp_path / "out.wav"), programme, START + offset)


def test_a_talk_over_joins_its_song_sample_for_sample(stocked, tmp_path):
    programme, card = stocked
    listen(card, START, 5, tmp_path / "out.wav", dj="Bo")
    assert np.array_equal(read_wav(tmp_path / "out.wav"), scheduled_samples(programme, START, 5, channel=1))
