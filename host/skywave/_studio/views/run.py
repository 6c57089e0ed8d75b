"""How far a DJ's recorded run has come. It is read from the journal, whichever process runs it."""

from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._studio.views import Json


def run_progress(ledger: Ledger) -> Json | None:
    run = ledger.run()
    if run is None:
        return None
    overview, hours = Overview(ledger, run.start, run.end), len(run.hours)
    planned, finished, voiced, briefs = overview.counts()
    to_voice = 0 if run.scripts_only else hours
    return {
        "start": run.start,
        "end": run.end,
        "model": run.model,
        "complete": finished >= hours and voiced >= to_voice,
        "writing": {
            "done": ledger.segments_completed(run.start, run.end),
            "total": briefs + (hours - planned) * run.segments_per_hour,
        },
        "voicing": {"done": min(voiced, to_voice), "total": to_voice},
        **overview.spending()._asdict(),
    }
