"""Counts and selections from one DJ's broadcast, quick enough for a page that shows a whole month."""

from collections import Counter
from typing import NamedTuple

from skywave._records.brief import Brief
from skywave._segments import any_brief
from skywave._store.ledger import END_OF_TIME, Ledger

_SPAN = "dj = ?1 AND hour >= ?2 AND hour < ?3"
_BRIEFS = f"briefs WHERE {_SPAN} AND json_valid(brief)"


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
        query = f"SELECT json_extract(brief, '$.kind'), count(*) FROM {_BRIEFS} GROUP BY 1"
        return Counter(dict(self._journal.read(query, *self._span)))

    def voiced_hours(self) -> list[int]:
        query = f"SELECT hour FROM layouts WHERE {_SPAN} ORDER BY hour"
        return [hour for (hour,) in self._journal.read(query, *self._span)]

    def unvoiced_hours(self) -> list[int]:
        """Those whose scripts are finished."""
        query = f"""SELECT hour FROM hours WHERE {_SPAN} AND finished
            INTERSECT SELECT hour FROM briefs WHERE {_SPAN}
            EXCEPT SELECT hour FROM layouts WHERE {_SPAN} ORDER BY hour"""
        return [hour for (hour,) in self._journal.read(query, *self._span)]

    def hours_without_sound(self) -> list[int]:
        """Those that are planned and not voiced, and those whose sound a redo discarded."""
        query = f"""SELECT hour FROM briefs WHERE {_SPAN} UNION SELECT hour FROM earlier_layouts WHERE {_SPAN}
            EXCEPT SELECT hour FROM layouts WHERE {_SPAN}"""
        return [hour for (hour,) in self._journal.read(query, *self._span)]

    def spending(self) -> Spending:
        """On segments, story outlines, talk shows and hosted speech."""
        query = f"""SELECT count(*),
            count(json_extract(reply, '$.cost')), total(json_extract(reply, '$.cost')),
            total(json_extract(reply, '$.input_tokens') + json_extract(reply, '$.output_tokens'))
            FROM (SELECT reply FROM drafts WHERE {_SPAN}
                UNION ALL SELECT reply FROM outlines WHERE {_SPAN}
                UNION ALL SELECT reply FROM episodes JOIN show_calls USING (show) WHERE {_SPAN})
            WHERE json_valid(reply)"""
        calls, priced, cost, tokens = self._journal.read(query, *self._span)[0]
        query = f"SELECT count(*) - count(cost), total(cost) FROM speech_costs WHERE {_SPAN}"
        unpriced_speech, speech = self._journal.read(query, *self._span)[0]
        return Spending(
            calls, int(tokens), cost + speech if priced == calls and not unpriced_speech else None
        )

    def world_briefs(self) -> list[Brief]:
        """Those that tell a story, a rumour or the weather."""
        query = f"""SELECT brief FROM {_BRIEFS} AND (
            json_extract(brief, '$.story') IS NOT NULL OR json_extract(brief, '$.rumour') IS NOT NULL
            OR json_extract(brief, '$.kind') = 'alert' OR json_extract(brief, '$.values.sky') IS NOT NULL)
            ORDER BY hour, slot"""
        rows = self._journal.read(query, *self._span)
        return [
            brief.root for (text,) in rows if (brief := self._journal.parse(any_brief(), text, "a brief"))
        ]
