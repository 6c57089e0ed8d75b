"""tools/power_cuts.py tries every write of a longer sync."""

import random

import pytest

from skywave._radio.simulator.hardware import Hardware
from skywave._radio.simulator.virtual_radio import VirtualRadio
from skywave.errors import SkywaveError
from tests.support.board import KEY, sync_keeping_time
from tests.support.cards import contents, make_card, make_image
from tests.support.cuts import CutSync
from tests.support.radio import MONDAY, make_programme

pytestmark = pytest.mark.needs("micropython")


def test_after_a_cut_it_plays_the_old_or_the_new_and_the_next_sync_completes(tmp_path):
    sync = CutSync.record(tmp_path, make_image(tmp_path / "card.img", megabytes=4), hours=2, speech=12)
    commits = [count for count, (_, data) in enumerate(sync.writes) if data.startswith(b"SKYWAVE\0")]
    cuts = sorted(
        {*random.Random(0).sample(range(len(sync.writes)), 12), *commits, *(n + 1 for n in commits)}
    )
    assert [sync.survive(count) for count in cuts] == ["new" if n > commits[0] else "old" for n in cuts]


def test_a_cut_inside_a_long_file_loses_only_its_end(tmp_path):
    programme = make_programme(tmp_path / "clips", hours=1, song=600, speech=4)
    image = make_image(tmp_path / "card.img", megabytes=4)
    with (
        VirtualRadio(Hardware(image=image, speed=20, cut_after_writes=500), KEY) as radio,
        pytest.raises(SkywaveError, match="run the command again"),
    ):
        sync_keeping_time(programme, radio.address, MONDAY)
    with VirtualRadio(Hardware(image=image, speed=20), KEY) as radio:
        result = sync_keeping_time(programme, radio.address, MONDAY)
    assert result.bytes_sent < (2 * 600 - 300) * 512
    assert contents(image) == contents(make_card(tmp_path / "card", programme))
