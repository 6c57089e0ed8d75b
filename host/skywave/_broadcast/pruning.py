"""Frees the disk of audio that is known to be past. The scripts stay."""

from collections.abc import Sequence
from contextlib import ExitStack
from itertools import pairwise

from skywave._audio.cache import prune_clips
from skywave._broadcast.lock import AlreadyRunning, sole_run
from skywave._broadcast.run.gaps import LONGEST_PAUSE_SECONDS
from skywave._records.base import DAY_SECONDS
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._store.roster import Roster
from skywave._support.computer_clock import checked_now

# A card keeps seven past days for reruns, and the oldest of them must be whole.
KEPT_SECONDS = 8 * DAY_SECONDS


def prune_old_audio(station: Station) -> int:
    """Returns the bytes freed. While any run is going on it does nothing.

    A clip that the journal does not mention stays: it may belong to a journal that is to be put back.
    """
    now = int(checked_now())
    with ExitStack() as locks, Journal.of(station) as journal:
        ledgers = [Ledger(journal, dj) for dj in Roster(journal).broadcasting()]
        try:
            for dj in {*(dj.id for dj in station.djs), *(ledger.dj for ledger in ledgers)}:
                locks.enter_context(sole_run(station, dj))
        except AlreadyRunning:
            return 0
        horizons = {ledger: _horizon(Overview(ledger).voiced_hours(), now) for ledger in ledgers}
        past, kept = [], []
        for ledger, horizon in horizons.items():
            ledger.retire_voiced(horizon).result()
            past += ledger.voiced_earlier(end=horizon)
            kept += [*ledger.voiced().values(), *ledger.voiced_earlier(start=horizon)]
        freed = prune_clips(station, (each.layout for each in past), (each.layout for each in kept))
        for ledger, horizon in horizons.items():
            ledger.forget_voiced_earlier(horizon)
        return freed


def _horizon(voiced: Sequence[int], now: int) -> int:
    """Hours before it are past. After a leap of the clock, none is until the new date has held a while."""
    begun = [hour for hour in voiced if hour <= now]
    for earlier, later in pairwise([*begun, now]):
        if later - earlier > LONGEST_PAUSE_SECONDS and now - later < KEPT_SECONDS:
            return 0
    # A broadcast that has run out keeps its last days, which are all that the radio has.
    return max(begun, default=0) - KEPT_SECONDS
