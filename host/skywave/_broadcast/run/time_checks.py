"""Time checks are written for a time zone, and are wrong in any other."""

import time

from skywave._broadcast.advice import redo_command
from skywave._station.station import SETTINGS_FILE, Station
from skywave._store.ledger import Ledger
from skywave.errors import SkywaveError


def first_wrong_time_check(station: Station, ledger: Ledger, start: int = 0) -> int | None:
    """Of those still to air. Reruns leave time checks out."""
    for at, *told in ledger.time_checks(max(start, int(time.time()))):
        local = station.local_time(at)
        if told != [local.hour, local.minute]:
            return at
    return None


def wrong_time_zone(station: Station, ledger: Ledger) -> SkywaveError | None:
    if (hour := first_wrong_time_check(station, ledger)) is None:
        return None
    return SkywaveError(
        f"{ledger.dj}'s time checks were written for another time zone than {station.settings.timezone}, "
        "and would tell the wrong time.",
        f'Put the old "timezone" back in {SETTINGS_FILE}, or write those hours again: '
        f"{redo_command(station, ledger.dj, hour)}",
    )
