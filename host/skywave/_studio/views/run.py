"""How far a DJ's recorded run has come. It is read from the journal, whichever process runs it."""

from skywave._store.ledger import Ledger
from skywave._studio.views import Json

_SPAN = "dj = ?1 AND hour >= ?2 AND hour < ?3"
_COUNTS = f"""SELECT
    (SELECT count(*) FROM hours WHERE {_SPAN} AND finished),
    (SELECT count(*) FROM layouts WHERE {_SPAN}),
    (SELECT count(*) FROM hours WHERE {_SPAN}),
    (SELECT count(*) FROM briefs WHERE {_SPAN})"""
_SPENDING = f"""SELECT count(*), count(json_extract(reply, '$.cost')), total(json_extract(reply, '$.cost')),
        total(json_extract(reply, '$.input_tokens') + json_extract(reply, '$.output_tokens'))
    FROM (SELECT reply FROM drafts WHERE {_SPAN} UNION ALL SELECT reply FROM outlines WHERE {_SPAN})"""


def run_progress(ledger: Ledger) -> Json | None:
    run = ledger.run()
    if run is None:
        return None
    span, hours = (ledger.dj, run.start, run.end), len(run.hours)
    finished, voiced, planned, briefs = ledger.journal.read(_COUNTS, *span)[0]
    calls, priced, cost, tokens = ledger.journal.read(_SPENDING, *span)[0]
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
        "calls": calls,
        "tokens": int(tokens),
        "cost": cost if priced == calls else None,
    }
