"""How far a DJ's recorded run has come. It is read from the journal, whichever process runs it."""

import time
from contextlib import suppress

from skywave._plan.planner import segments_in
from skywave._records.base import HOUR_SECONDS
from skywave._records.run import Run
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._studio.redaction import unless_secret
from skywave._studio.views import Json
from skywave._support.endpoints import was_named
from skywave._writing.models.routes import chosen_route
from skywave.errors import InputError


def run_progress(station: Station, ledger: Ledger) -> Json | None:
    run = ledger.run()
    if run is None:
        return None
    overview, hours = Overview(ledger, run.start, run.end), len(run.hours)
    planned, finished, voiced, briefs = overview.counts()
    unplanned = segments_in(station, station.dj(ledger.dj), run.hours[planned:], run.segments_per_hour)
    to_voice = 0 if run.scripts_only else hours
    return {
        "start": run.start,
        "end": run.end,
        "model": run.model,
        "server": _named_server(station, run),
        "voice": run.voice,
        "budget": run.budget,
        "unvoiced": len(hours_to_voice(ledger)),
        "complete": finished >= hours and voiced >= to_voice,
        "writing": {
            "done": ledger.segments_completed(run.start, run.end),
            "total": briefs + unplanned,
        },
        "voicing": {"done": min(voiced, to_voice), "total": to_voice},
        **overview.spending()._asdict(),
    }


def hours_to_voice(ledger: Ledger) -> list[int]:
    """Written hours with no sound: all that are still to come, and all of the last run's."""
    run, this_hour = ledger.run(), int(time.time()) - HOUR_SECONDS + 1
    return Overview(ledger, min(this_hour, run.start)).unvoiced_hours() if run else []


def _named_server(station: Station, run: Run) -> str | None:
    """An address that only came with the folder stays out of the form, from where it would be trusted."""
    with suppress(InputError):
        route = chosen_route(station.settings.writer, run.model, run.api_base)
        if route and was_named(station.root, route):
            return unless_secret(run.api_base)
    return None
