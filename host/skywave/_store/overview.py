"""Counts and selections from one DJ's broadcast, quick enough for a page that shows a whole month."""

from collections import Counter
from typing import NamedTuple

from skywave._records.brief import Brief
from skywave._store.ledger import END_OF_TIME, Ledger

_SPAN = "dj = ?1 AND hour >= ?2 AND hour < ?3"


class Counts(NamedTuple):
    planned_hours: int
    finished_hours: int
    voiced_hours: int
    briefs: int


class Spending(NamedTuple):
    calls: int
    tokens: int
    cost: float | None
    """US dollars; None if any call had no known price."""


class Overview:
    def __init__(self, ledger: Ledger, start: int = 0, end: int = END_OF_TIME) -> None:
        self._journal = ledger.journal
        self._span = (ledger.dj, start, end)

    def counts(self) -> Counts:
        query = f"""SELECT
            (SELECT count(*) FROM hours WHERE {_SPAN}),
            (SELECT count(*) FROM hours WHERE {_SPAN} AND finished),
            (SELECT count(*) FROM layouts WHERE {_SPAN}),
            (SELECT count(*) FROM briefs WHERE {_SPAN})"""
        return Counts(*self._journal.read(query, *self._span)[0])

    def kinds(self) -> Counter[str]:
        query = f"SELECT json_extract(brief, '$.kind'), count(*) FROM briefs WHERE {_SPAN} GROUP BY 1"
        return Counter(dict(self._journal.read(query, *self._span)))

    def voiced_hours(self) -> list[int]:
        query = f"SELECT hour FROM layouts WHERE {_SPAN} ORDER BY hour"
        return [hour for (hour,) in self._journal.read(query, *self._span)]

    def spending(self) -> Spending:
        """On segments, story outlines and talk shows."""
        query = f"""SELECT count(*),
            count(json_extract(reply, '$.cost')), total(json_extract(reply, '$.cost')),
            total(json_extract(reply, '$.input_tokens') + json_extract(reply, '$.output_tokens'))
            FROM (SELECT reply FROM drafts WHERE {_SPAN}
                UNION ALL SELECT reply FROM outlines WHERE {_SPAN}
                UNION ALL SELECT reply FROM episodes JOIN show_calls USING (show) WHERE {_SPAN})"""
        calls, priced, cost, tokens = self._journal.read(query, *self._span)[0]
        return Spending(calls, int(tokens), cost if priced == calls else None)

    def world_briefs(self) -> list[Brief]:
        """Those that tell a story, a rumour or the weather."""
        query = f"""SELECT brief FROM briefs WHERE {_SPAN} AND (
            json_extract(brief, '$.story') IS NOT NULL OR json_extract(brief, '$.rumour') IS NOT NULL
            OR json_extract(brief, '$.kind') = 'alert' OR json_extract(brief, '$.values.sky') IS NOT NULL)
            ORDER BY hour, slot"""
        return [Brief.model_validate_json(brief) for (brief,) in self._journal.read(query, *self._span)]
