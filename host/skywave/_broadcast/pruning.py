"""Frees the disk of audio that will not air again. The scripts stay."""

import time
from contextlib import ExitStack

from skywave._audio.cache import prune_clips
from skywave._broadcast.lock import AlreadyRunning, sole_run
from skywave._records.base import DAY_SECONDS
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger

# A card keeps seven past days for reruns, and the oldest of them must be whole.
KEPT_SECONDS = 8 * DAY_SECONDS


def prune_old_audio(station: Station) -> int:
    """Returns the bytes freed. While any run is going on it does nothing."""
    with ExitStack() as locks, Journal.of(station) as journal:
        try:
            for dj in station.djs:
                locks.enter_context(sole_run(station, dj.id))
        except AlreadyRunning:
            return 0
        layouts = []
        for dj in station.djs:
            ledger = Ledger(journal, dj.id)
            # A broadcast that has run out keeps its last days, which are all that the radio has.
            ledger.forget_voiced(
                int(min(time.time(), max(ledger.voiced(), default=0))) - KEPT_SECONDS
            ).result()
            layouts += [voiced.layout for voiced in ledger.voiced().values()]
        return prune_clips(station, layouts)
