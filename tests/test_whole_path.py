"""From a new station to the samples that leave the firmware, on real parts only."""

from datetime import datetime

import numpy as np
import pytest

from skywave._broadcast.programme import load_programme
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from tests.support.planning import with_latitude
from tests.support.radio import RATE, assert_is_broadcast, read_wav
from tools import local_model

LORE = "---\ntitle: the Glass Heron\nyear: 2135\n---\nThe Glass Heron is a weathervane that whistles."


@pytest.mark.needs("ollama", "micropython")
def test_a_real_model_is_heard_through_the_firmware_on_micropython(skywave, station, tmp_path):
    (tmp_path / "heron.md").write_text(LORE, encoding="utf-8")
    skywave("lore", "add", tmp_path / "heron.md")
    assert (
        skywave.json("lore", "search", "whistling weathervane", "--dj", "mabel")[0]["title"]
        == "the Glass Heron"
    )

    with_latitude(station, "close")
    with local_model.serve() as api_base:
        writer = ["--model", local_model.MODEL, "--api-base", api_base, "--jobs", 1]
        skywave("generate", "--start", "2090-01-04T10:00", "--hours", 1, *writer)
    log = skywave.json("log")
    assert len(log) == 4
    assert local_model.MODEL in {line["writer"] for line in log}
    with Journal.of(station) as journal:
        assert any(segment.brief.lore for segment in Ledger(journal, "mabel").segments(0, 2**40))

    card, heard = tmp_path / "card", tmp_path / "heard.wav"
    skywave("sync", card)
    programme = load_programme(station)
    starts = [int(datetime.fromisoformat(line["at"]).timestamp()) for line in log]
    # On the hour; in mid-speech; in mid-song and on into a break.
    for at in (starts[0], starts[1] + 3, starts[2] - 15):
        when = station.local_time(at).isoformat()
        said = skywave("listen", "--card", card, "--at", when, "--seconds", 40, "--out", heard)
        assert "MicroPython" in said.stdout
        samples = read_wav(heard)
        assert len(samples) == 40 * RATE
        assert np.std(samples) > 500
        assert_is_broadcast(samples, programme, at)
