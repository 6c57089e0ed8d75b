import json
import shutil

import pytest

from skywave.errors import SkywaveError
from tests.support.crashes import damage_newest_checkpoint, delete_checkpoints, finish, log_of, run_with_kills
from tests.support.forked import Forked
from tests.support.model_server import ModelServer
from tests.support.obliging import obliging

START = "2090-01-04T08:00"
TWO_DAYS = ["--start", START, "--days", 2, "--scripts-only"]


def checkpoints(station):
    return sorted((station.root / "checkpoints").glob("checkpoint_*.json"))


@pytest.mark.parametrize("harm", [lambda station: None, damage_newest_checkpoint, delete_checkpoints])
def test_kills_leave_the_same_log(station, twin, write, harm):
    write(twin, start=START, days=2)
    assert run_with_kills(station, TWO_DAYS, 192, kills=4, after_each=lambda: harm(station)) >= 2
    assert log_of(station) == log_of(twin)


def test_kills_repeat_only_the_calls_in_flight(station, twin):
    with ModelServer(obliging, delay=0.02) as server:
        flags = ["--start", START, "--hours", 16, "--scripts-only", "--jobs", 3, *server.flags()]
        finish(twin, *flags)
        unbroken = len(server.requests)
        kills = run_with_kills(station, flags, 64, kills=4)
    assert kills >= 2
    assert log_of(station) == log_of(twin)
    assert len(server.requests) - 2 * unbroken <= 3 * kills


def test_a_full_disk_is_explained_and_loses_nothing(station, twin, write):
    write(twin, start=START, days=2)
    write(start=START, hours=1)
    assert (
        "disk is full" in Forked(station.root, "generate", *TWO_DAYS, file_size_limit=500_000).wait(1).stderr
    )
    write(resume=True)
    assert log_of(station) == log_of(twin)


def test_a_full_disk_repeats_only_the_calls_in_flight(station, twin, write):
    write(start=START, hours=1)
    write(twin, start=START, hours=1)
    with ModelServer(obliging, delay=0.02) as server:
        flags = ["--hours", 24, "--scripts-only", "--jobs", 3, *server.flags()]
        finish(twin, *flags)
        unbroken = len(server.requests)
        stopped = Forked(station.root, "generate", *flags, file_size_limit=900_000).wait(1)
        assert "disk is full" in stopped.stderr and len(server.requests) > unbroken + 3
        finish(station, "--resume")
    assert log_of(station) == log_of(twin)
    assert len(server.requests) - 2 * unbroken <= 3


def test_the_last_ten_checkpoints_are_kept_for_each_dj(station, write):
    write(start=START, hours=13)
    write(start=START, hours=5, dj="amos", checkpoint_interval=2)
    assert [path.name.split("_")[1] for path in checkpoints(station)] == ["amos"] * 3 + ["mabel"] * 10
    newest = json.loads(checkpoints(station)[-1].read_text())
    assert (newest["version"], newest["dj_name"]) == ("1.0", "Mabel Finch (2140, Kettle Basin)")
    assert (newest["segments_completed"], newest["broadcast_start"][:16]) == (52, START)
    assert {"timestamp", "world_state", "story_state", "session_memory", "gossip_tracker"} <= set(newest)


def test_without_the_journal_the_stories_go_on_from_the_newest_sound_checkpoint(station, twin, write, notes):
    write(twin, start=START, hours=30)
    write(start=START, hours=20)
    shutil.rmtree(station.data_folder)
    newest = checkpoints(station)[-1]
    newest.write_text(newest.read_text().replace('"segments_completed": 80', '"segments_completed": 81'))
    write(hours=11)
    assert any(f"Checkpoint {newest} is damaged" in warning for warning in notes.warnings)

    def marks(log):
        return [(line["at"], line["kind"], line["story"], line["rumour"]) for line in log]

    assert marks(log_of(station)) == marks(log_of(twin)[19 * 4 :])
    assert json.loads(checkpoints(station)[-1].read_text())["segments_completed"] == 120


def test_a_newer_checkpoint_is_refused(station, write):
    write(start=START, hours=1)
    path = checkpoints(station)[0]
    path.write_text(path.read_text().replace('"version": "1.0"', '"version": "2.0"'))
    with pytest.raises(SkywaveError, match="newer Skywave"):
        write(resume=True)
