"""Kills a run at random points of its progress, resuming it each time."""

import random
import signal
import time

from skywave._broadcast.log import read_log
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from tests.support.forked import Forked


def log_of(station):
    return [entry.model_dump(mode="json") for entry in read_log(station)]


def finish(station, *arguments):
    Forked(station.root, "generate", *arguments).wait()


def run_with_kills(station, arguments, segments, kills, after_each=lambda: None, seed=1):
    """Returns how many kills found the run still going."""
    chance = random.Random(seed)
    landed = 0
    for target in sorted(chance.sample(range(int(segments * 0.85)), kills)):
        run = Forked(station.root, "generate", *arguments, "--resume")
        # The journal is closed again before the kill, so that each resume has to recover it alone.
        with Journal.of(station) as journal:
            while run.process.is_alive() and Ledger(journal, station.dj().id).segments_completed() < target:
                time.sleep(0.005)
        time.sleep(chance.uniform(0, 0.03))
        run.process.kill()
        landed += run.wait(0, -signal.SIGKILL).returncode < 0
        after_each()
    finish(station, *arguments, "--resume")
    return landed


def damage_newest_checkpoint(station):
    for path in sorted((station.root / "checkpoints").glob("checkpoint_*.json"))[-1:]:
        path.write_bytes(path.read_bytes()[:500])


def delete_checkpoints(station):
    for path in (station.root / "checkpoints").glob("checkpoint_*.json"):
        path.unlink()
