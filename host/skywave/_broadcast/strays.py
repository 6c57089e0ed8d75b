"""Broadcasts whose DJ has no file, as when the file was renamed."""

import time

from skywave._language.numbers import counted
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._store.roster import Roster


def stray_warnings(station: Station, journal: Journal, *, ended_too: bool = False) -> list[str]:
    """A DJ may have been let go on purpose, so a broadcast that has ended is mentioned only on request."""
    roster, present = Roster(journal), [dj.id for dj in station.djs]
    broadcasting = roster.broadcasting()
    idle = [dj for dj in present if dj not in broadcasting]
    warnings = []
    for dj in sorted({*broadcasting, *roster.with_messages()} - set(present)):
        ledger = Ledger(journal, dj)
        if ended_too or dj not in broadcasting or (ledger.end() or 0) > time.time():
            held = counted(ledger.segments_completed(), "script") if dj in broadcasting else "messages"
            warnings.append(
                f'The journal holds {held} for "{dj}", who has no file in djs/, so they are left out. '
                f"If the file was renamed: skywave dj rename {dj} {idle[0] if len(idle) == 1 else 'NEW'}"
            )
    return warnings
