"""One DJ's broadcast in the journal: its plans, drafts, scripts and layouts."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.outline import Outline
from skywave._records.programme import HourLayout
from skywave._records.reply import Reply
from skywave._records.run import Run
from skywave._records.script import Script, Segment
from skywave._records.voice import Engine
from skywave._store.journal import Commit, Journal, Statement
from skywave._world.state import World

END_OF_TIME = 2**40
_SLOT = "dj = ? AND hour = ? AND slot = ?"
_SPAN = "dj = ? AND hour >= ? AND hour < ?"


class Voiced(NamedTuple):
    layout: HourLayout
    engine: Engine
    words: str
    """A digest of the scripts that were voiced."""


class Ledger:
    def __init__(self, journal: Journal, dj: str) -> None:
        self.journal = journal
        self.dj = dj

    def run(self) -> Run | None:
        rows = self.journal.read("SELECT run FROM broadcasts WHERE dj = ?", self.dj)
        return Run.model_validate_json(rows[0][0]) if rows else None

    def record_run(self, run: Run, rewind: bool = False) -> Commit:
        """With `rewind`, all from the run's start on is forgotten in the same commit. Messages stay."""
        tables = (
            ("hours", "briefs", "drafts", "scripts", "outlines", "edits", "layouts", "episodes")
            if rewind
            else ()
        )
        return self.journal.write(
            *((f"DELETE FROM {table} WHERE dj = ? AND hour >= ?", (self.dj, run.start)) for table in tables),
            ("DELETE FROM broadcasts WHERE dj = ? AND dj NOT IN (SELECT dj FROM hours)", (self.dj,)),
            (
                "INSERT INTO broadcasts (dj, run, start) VALUES (?, ?, ?) "
                "ON CONFLICT (dj) DO UPDATE SET run = excluded.run",
                (self.dj, run.model_dump_json(), run.start),
            ),
        )

    def forget_unwritten_plans(self) -> Commit:
        """Drops the last planned hours if nothing in them was written, so that they bind no new run."""
        last_used = (
            "SELECT coalesce(max(hour), 0) FROM (SELECT hour FROM hours WHERE dj = ?1 AND finished UNION ALL "
            "SELECT hour FROM drafts WHERE dj = ?1 UNION ALL SELECT hour FROM scripts WHERE dj = ?1)"
        )
        return self.journal.write(
            *(
                (f"DELETE FROM {t} WHERE dj = ?1 AND hour > ({last_used})", (self.dj,))
                for t in ("briefs", "hours")
            )
        )

    def restore(self, run: Run, start: int, segments: int, hour: int, world: World) -> Commit:
        """Begins a journal again from the end of `hour`."""
        return self.journal.write(
            (
                "REPLACE INTO broadcasts VALUES (?, ?, ?, ?)",
                (self.dj, run.model_dump_json(), start, segments),
            ),
            ("REPLACE INTO hours VALUES (?, ?, 1, ?)", (self.dj, hour, _pack(world))),
        )

    def broadcast_start(self) -> int | None:
        rows = self.journal.read("SELECT start FROM broadcasts WHERE dj = ?", self.dj)
        return int(rows[0][0]) if rows else None

    def last_planned_hour(self) -> int | None:
        hour: int | None = self.journal.read("SELECT max(hour) FROM hours WHERE dj = ?", self.dj)[0][0]
        return hour

    def end(self) -> int | None:
        """When the last finished hour is over."""
        rows = self.journal.read(
            "SELECT hour FROM hours WHERE dj = ? AND finished ORDER BY 1 DESC LIMIT 1", self.dj
        )
        return int(rows[0][0]) + HOUR_SECONDS if rows else None

    def hours(self, start: int = 0, end: int = END_OF_TIME) -> dict[int, bool]:
        """Each planned hour, and whether its scripts are finished."""
        rows = self.journal.read(
            f"SELECT hour, finished FROM hours WHERE {_SPAN} ORDER BY 1", self.dj, start, end
        )
        return {hour: bool(finished) for hour, finished in rows}

    def segments_completed(self, start: int = 0, end: int = END_OF_TIME) -> int:
        return int(
            self.journal.read(f"SELECT count(*) FROM scripts WHERE {_SPAN}", self.dj, start, end)[0][0]
        )

    def segments_before_restore(self) -> int:
        return int(
            self.journal.read("SELECT total(segments_before) FROM broadcasts WHERE dj = ?", self.dj)[0][0]
        )

    def world(self, hour: int) -> World:
        """The world at the end of a planned hour."""
        rows = self.journal.read("SELECT world FROM hours WHERE dj = ? AND hour = ?", self.dj, hour)
        return World.model_validate_json(zlib.decompress(rows[0][0]))

    def add_hour(self, hour: int, briefs: Sequence[Brief], world: World) -> Commit:
        closing_world = ("INSERT INTO hours VALUES (?, ?, 0, ?)", (self.dj, hour, _pack(world)))
        return self.journal.write(closing_world, *map(_put_brief, briefs))

    def finish_hour(self, hour: int) -> Commit:
        return self.journal.write(
            ("UPDATE hours SET finished = 1 WHERE dj = ? AND hour = ?", (self.dj, hour))
        )

    def slots(self, start: int, end: int) -> list[tuple[Brief, Script | None]]:
        """The briefs of these hours in air order, each with its script once that is accepted."""
        rows = self.journal.read(
            f"SELECT brief, script FROM briefs LEFT JOIN scripts USING (dj, hour, slot) WHERE {_SPAN} "
            "ORDER BY hour, slot",
            *(self.dj, start, end),
        )
        return [(Brief.model_validate_json(b), Script.model_validate_json(s) if s else None) for b, s in rows]

    def segments(self, start: int, end: int) -> list[Segment]:
        """As they were written, before any overlay."""
        return [Segment(brief=brief, script=script) for brief, script in self.slots(start, end) if script]

    def introductions(self, start: int, end: int) -> list[tuple[int, int, str]]:
        """The hour, slot and song of each introduction that the owner has not edited."""
        return self.journal.read(
            f"SELECT hour, slot, song FROM briefs WHERE {_SPAN} AND song IS NOT NULL "
            "AND (dj, hour, slot) NOT IN (SELECT dj, hour, slot FROM edits)",
            *(self.dj, start, end),
        )

    def replace_brief(self, brief: Brief) -> Commit:
        return self.journal.write(
            _put_brief(brief),
            (f"DELETE FROM drafts WHERE {_SLOT}", _key(brief)),
            (f"DELETE FROM scripts WHERE {_SLOT}", _key(brief)),
            ("UPDATE hours SET finished = 0 WHERE dj = ? AND hour = ?", (self.dj, brief.hour)),
        )

    def drafts(self, brief: Brief) -> list[Reply]:
        rows = self.journal.read(f"SELECT reply FROM drafts WHERE {_SLOT} ORDER BY attempt", *_key(brief))
        return [Reply.model_validate_json(row[0]) for row in rows]

    def recent_drafts(self, limit: int) -> list[Reply]:
        rows = self.journal.read("SELECT reply FROM drafts ORDER BY rowid DESC LIMIT ?", limit)
        return [Reply.model_validate_json(row[0]) for row in rows]

    def add_draft(self, brief: Brief, attempt: int, reply: Reply) -> Commit:
        row = (*_key(brief), attempt, reply.model_dump_json())
        return self.journal.write(("INSERT INTO drafts VALUES (?, ?, ?, ?, ?)", row))

    def accept(self, brief: Brief, script: Script) -> Commit:
        row = (*_key(brief), script.model_dump_json())
        return self.journal.write(("INSERT INTO scripts VALUES (?, ?, ?, ?)", row))

    def outlines(self, start: int, end: int) -> dict[int, Outline | None]:
        """By the hour that each was drafted for. None stands for a draft that was no use."""
        rows = self.journal.read(f"SELECT hour, outline FROM outlines WHERE {_SPAN}", self.dj, start, end)
        return {hour: Outline.model_validate_json(outline) if outline else None for hour, outline in rows}

    def add_outline(self, hour: int, reply: Reply, outline: Outline | None) -> Commit:
        row = (self.dj, hour, reply.model_dump_json(), outline and outline.model_dump_json())
        return self.journal.write(("INSERT INTO outlines VALUES (?, ?, ?, ?)", row))

    def voiced(self, start: int = 0, end: int = END_OF_TIME) -> dict[int, Voiced]:
        rows = self.journal.read(
            f"SELECT hour, layout, engine, words FROM layouts WHERE {_SPAN} ORDER BY hour",
            self.dj,
            start,
            end,
        )
        return {hour: Voiced(HourLayout.model_validate_json(layout), *rest) for hour, layout, *rest in rows}

    def add_voiced(self, voiced: Voiced) -> Commit:
        row = (self.dj, voiced.layout.hour, voiced.engine, voiced.words, voiced.layout.model_dump_json())
        return self.journal.write(("REPLACE INTO layouts VALUES (?, ?, ?, ?, ?)", row))

    def forget_voiced(self, before: int) -> Commit:
        return self.journal.write(("DELETE FROM layouts WHERE dj = ? AND hour < ?", (self.dj, before)))


def _key(brief: Brief) -> tuple[str, int, int]:
    return brief.dj, brief.hour, brief.slot


def _put_brief(brief: Brief) -> Statement:
    song = brief.song or brief.previous_song
    row = (*_key(brief), brief.at, song and song.id, brief.model_dump_json(exclude_defaults=True))
    return "REPLACE INTO briefs VALUES (?, ?, ?, ?, ?, ?)", row


def _pack(world: World) -> bytes:
    return zlib.compress(world.model_dump_json().encode(), 1)
