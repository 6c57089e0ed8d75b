"""Frees the disk of audio that is known to be past. The scripts stay."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from itertools import pairwise

from skywave._audio.cache import prune_clips
from skywave._broadcast.lock import AlreadyRunning, sole_run
from skywave._broadcast.run.gaps import LONGEST_PAUSE_SECONDS
from skywave._music.clearing import GRACE_SECONDS, clear_removed, has_removed_audio
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._store.overlays import Overlays
from skywave._store.overview import Overview
from skywave._store.roster import Roster
from skywave._support.computer_clock import checked_now
from skywave.errors import SkywaveError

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
        last_needed = _last_needed(ledgers, now) if has_removed_audio(station) else None
        past, kept = [], []
        for ledger, horizon in horizons.items():
            ledger.retire_voiced(horizon).result()
            past += ledger.voiced_earlier(end=horizon)
            kept += [*ledger.voiced().values(), *ledger.voiced_earlier(start=horizon)]
        freed = prune_clips(station, (each.layout for each in past), (each.layout for each in kept))
        for ledger, horizon in horizons.items():
            ledger.forget_voiced_earlier(horizon)
        if last_needed is not None and all(horizons.values()):
            layouts = (voiced.layout for ledger in ledgers for voiced in ledger.voiced().values())
            in_use = {item.song for layout in layouts for item in layout.items if item.song}
            with suppress(SkywaveError):  # The music is being changed, and tomorrow will do.
                freed += clear_removed(station, last_needed, in_use, now)
        return freed


def _last_needed(ledgers: Sequence[Ledger], now: int) -> dict[str, int]:
    """By song id, the end of the last hour that plays or names it."""
    uses: list[tuple[int, str]] = []
    start = now - GRACE_SECONDS - HOUR_SECONDS
    for ledger in ledgers:
        for hour, voiced in ledger.voiced(start).items():
            uses += [(hour, item.song) for item in voiced.layout.items if item.song]
        for brief, _ in ledger.slots(start, END_OF_TIME):
            uses += [(brief.hour, song.id) for song in brief.songs if song]
        requests = Overlays(ledger.journal, ledger.dj).messages()
        uses += [(each.hour or max(each.at, now), each.song.id) for each in requests if each.song]
    return {song_id: hour + HOUR_SECONDS for hour, song_id in sorted(uses)}


def _horizon(voiced: Sequence[int], now: int) -> int:
    """Hours before it are past. After a leap of the clock, none is until the new date has held a while."""
    begun = [hour for hour in voiced if hour <= now]
    for earlier, later in pairwise([*begun, now]):
        if later - earlier > LONGEST_PAUSE_SECONDS and now - later < KEPT_SECONDS:
            return 0
    # A broadcast that has run out keeps its last days, which are all that the radio has.
    return max(begun, default=0) - KEPT_SECONDS
