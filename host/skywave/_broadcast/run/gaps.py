"""A broadcast only moves forward, so hours that a run jumps over cannot be filled without a redo."""

import time

from skywave._broadcast.advice import as_typed
from skywave._broadcast.run.request import first_gap
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.run import Run
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._support.progress import Reporter
from skywave.errors import SkywaveError

# An owner may well be away for a month. A longer pause may be a wrong clock.
LONGEST_PAUSE_SECONDS = 60 * DAY_SECONDS


def warn_of_gaps(station: Station, ledger: Ledger, run: Run, reporter: Reporter) -> None:
    """Before the run is recorded."""
    last, now, start = ledger.last_planned_hour(), time.time(), as_typed(station, run.start)
    end = last + HOUR_SECONDS if last else 0
    if run.start > max(end, now + HOUR_SECONDS):
        reporter.warn(
            f"This run jumps ahead to {start}. The hours between "
            f"{as_typed(station, int(max(end, now)))} and then stay empty, and neither --ahead nor month "
            "can fill them later without --redo-from. If the date is a mistake, press Ctrl-C."
        )
    elif last and run.start > end + LONGEST_PAUSE_SECONDS:
        reporter.warn(
            f"This run jumps ahead to {start}, {(run.start - end) // DAY_SECONDS:,} days after the "
            "broadcast's end. If that date or this computer's clock is wrong, press Ctrl-C: "
            "the hours between cannot be filled later without --redo-from."
        )
    elif not run.from_now and (gap := first_gap(station, ledger, run.start, run.end)):
        reporter.warn(f"The broadcast has nothing at {gap} and goes on later. To fill it: --redo-from {gap}")


def insist_on_coming_hours(station: Station, ledger: Ledger, run: Run) -> None:
    """After a run that was to stock ahead."""
    if not run.from_now or not (gap := first_gap(station, ledger, run.start, run.end)):
        return
    end = as_typed(station, (ledger.last_planned_hour() or 0) + HOUR_SECONDS)
    redo = f"skywave generate --dj {ledger.dj} --redo-from {gap} --ahead {round(len(run.hours) / 24, 3):g}"
    if ledger.segments_before_restore() and not ledger.planned_hours(0, run.start + 1):
        raise SkywaveError(
            f"{ledger.dj}'s coming hours from {gap} were in a journal that is gone, "
            "so they cannot be stocked.",
            "A card keeps those that it has, and later ones are written as they fall due. "
            f"Put back a backup of the journal, or start new stories from now: {redo}",
        )
    raise SkywaveError(
        f"{ledger.dj}'s coming hours cannot be stocked: there is nothing at {gap}, "
        f"and the broadcast has already gone on to {end}.",
        "Check this computer's clock. "
        f"To write from there again, with the later hours kept in a backup: {redo}",
    )
