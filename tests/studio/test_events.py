import asyncio
import sqlite3
from contextlib import closing

import pytest

from skywave._studio import events, streams
from skywave._studio.events import Events
from skywave._studio.watcher import Pace
from skywave.errors import SkywaveError
from tests.support.crowd import broadcast
from tests.support.studio import small_station

COUNT = 80


def test_200_readers_lose_nothing_and_a_stalled_one_is_dropped_and_catches_up(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "STALL_SECONDS", 3)
    crowd, had = asyncio.run(broadcast(small_station(tmp_path / "station"), 200, COUNT, stall=True))
    assert had < COUNT
    for reader in crowd:
        assert reader.numbers == list(range(COUNT))
        assert reader.ids == list(range(1, len(reader.ids) + 1))


def test_old_events_go_but_every_topic_keeps_its_state(tmp_path, monkeypatch):
    monkeypatch.setattr(events, "KEPT", 10)
    with closing(Events(tmp_path / "events")) as store:
        store.publish("rare", {"number": 0})
        for number in range(999):
            store.publish("common", {"number": number})
    with closing(Events(tmp_path / "events")) as store:
        assert [number for number, _ in store.after(0).events] == [1, *range(991, 1001)]
        assert {topic: event["number"] for topic, event in store.latest.items()} == {"rare": 0, "common": 998}


def test_a_newer_or_damaged_store_is_refused_with_the_fix(tmp_path):
    with closing(sqlite3.connect(tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 2")
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    for name, fix in (("newer", "Upgrade"), ("damaged", "Delete it")):
        with pytest.raises(SkywaveError, match=fix):
            Events(tmp_path / name)


def test_a_rate_leaves_out_the_wait_for_the_first_progress_and_follows_a_change():
    pace = Pace()
    assert [pace.per_second(done, at) for done, at in ((5, 0), (5, 60), (7, 61))] == [None, None, 2]
    rates = [pace.per_second(7 + step, 61 + 10 * step) for step in range(1, 30)]
    assert rates[-1] == pytest.approx(0.1)
