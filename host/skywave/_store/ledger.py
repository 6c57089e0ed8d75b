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
from skywave._segments import any_brief
from skywave._store.journal import Commit, Journal, Statement, in_utc
from skywave._world.state import World
from skywave.errors import SkywaveError

END_OF_TIME = 2**40
# A message's slot is its id plus this, well clear of the planned ones.
MESSAGE_SLOTS = 1000
_SLOT = "dj = ? AND hour = ? AND slot = ?"
_SPAN = "dj = ? AND hour >= ? AND hour < ?"


class Voiced(NamedTuple):
    layout: HourLayout
    engine: str
    words: str
    """A digest of the scripts that were voiced."""


class Redo(NamedTuple):
    asked: int
    """The hour that --redo-from named."""
    run: Run


class DamagedWorld(SkywaveError):
    """No later hour can be planned from it."""


class Ledger:
    def __init__(self, journal: Journal, dj: str) -> None:
        self.journal = journal
        self.dj = dj

    def run(self) -> Run | None:
        for text, start in self.journal.read("SELECT run, start FROM broadcasts WHERE dj = ?", self.dj):
            run = self.journal.parse(Run, text, f"the record of {self.dj}'s last run")
            return run or Run(start=start, end=self.end() or start)
        return None

    def unfinished_redo(self) -> Redo | None:
        for asked, text in self.journal.read("SELECT asked, run FROM redos WHERE dj = ?", self.dj):
            if run := self.journal.parse(Run, text, f"the record of {self.dj}'s last redo"):
                return Redo(asked, run)
        return None

    def close_redo(self) -> Commit:
        return self.journal.write(("DELETE FROM redos WHERE dj = ?", (self.dj,)))

    def record_run(self, run: Run, redo_from: int | None = None) -> Commit:
        """For a redo, all from the run's start on is forgotten in the same commit. Messages stay."""
        later, rewind = (self.dj, run.start), list[Statement]()
        if redo_from is not None:
            rewind = [
                ("REPLACE INTO redos VALUES (?, ?, ?)", (self.dj, redo_from, run.model_dump_json())),
                *_retire_layouts(self.dj, run.start, END_OF_TIME),
                *(
                    (f"DELETE FROM {table} WHERE dj = ? AND hour >= ?", later)
                    for table in (
                        "hours",
                        "briefs",
                        "drafts",
                        "scripts",
                        "outlines",
                        "episodes",
                        "speech_costs",
                    )
                ),
                *(
                    (f"DELETE FROM {table} WHERE dj = ? AND hour >= ? AND slot < {MESSAGE_SLOTS}", later)
                    for table in ("edits", "earlier_scripts")
                ),
            ]
        return self.journal.write(
            *rewind,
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

    def first_planned_hour(self) -> int | None:
        """In a journal begun again from a checkpoint, nothing is known of the hours before this one."""
        # An hour of music only has no briefs either, but the one that holds a checkpoint's world comes first.
        hour: int | None = self.journal.read(
            "SELECT min(hour) FROM (SELECT min(hour) AS hour FROM briefs WHERE dj = ?1 UNION ALL "
            "SELECT * FROM (SELECT hour FROM hours WHERE dj = ?1 ORDER BY hour LIMIT 1 OFFSET ?2))",
            *(self.dj, int(self.segments_before_restore() > 0)),
        )[0][0]
        return hour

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

    def planned_hours(self, start: int = 0, end: int = END_OF_TIME) -> dict[int, bool]:
        """Like `hours`, without the one that only holds a checkpoint's world."""
        return self.hours(max(start, self.first_planned_hour() or END_OF_TIME), end)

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
        try:
            return World.model_validate_json(zlib.decompress(rows[0][0]))
        except (ValueError, TypeError, zlib.error):
            raise DamagedWorld(
                f"In {self.journal.path}, {self.dj}'s world at {in_utc(hour)} is damaged.",
                f"Write that hour again: {self._redo_command(hour)}",
            ) from None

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
            f"SELECT hour, brief, script FROM briefs LEFT JOIN scripts USING (dj, hour, slot) WHERE {_SPAN} "
            "ORDER BY hour, slot",
            *(self.dj, start, end),
        )
        slots = []
        for hour, planned, written in rows:
            when = in_utc(hour)
            replan = f"To plan all again from there: {self._redo_command(hour)}"
            if brief := self.journal.parse(any_brief(), planned, f"a brief of {self.dj}'s at {when}", replan):
                rewrite = f"To write it again: skywave generate --dj {self.dj} --start {when} --hours 1"
                what = f"a script of {self.dj}'s at {when}"
                slots.append((brief.root, self.journal.parse(Script, written, what, rewrite)))
        return slots

    def reopen_damaged(self, start: int, end: int) -> Commit:
        """Hours with a damaged script count as unfinished, so that a run writes that one again."""
        statements: list[Statement] = []
        for hour in (hour for hour, finished in self.hours(start, end).items() if finished):
            for brief, script in self.slots(hour, hour + HOUR_SECONDS):
                statements += [] if script else _unwrite(brief)
        return self.journal.write(*statements)

    def time_checks(self, start: int) -> list[tuple[int, int, int]]:
        """When each is due that is not dropped, and the hour and minute that it tells."""
        return self.journal.read(
            "SELECT at, json_extract(brief, '$.clock[0]') AS told, json_extract(brief, '$.clock[1]') "
            "FROM briefs WHERE dj = ? AND at >= ? AND CASE WHEN json_valid(brief) THEN told END IS NOT NULL "
            "AND (dj, hour, slot) NOT IN (SELECT dj, hour, slot FROM edits WHERE script IS NULL) ORDER BY at",
            *(self.dj, start),
        )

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
        drafts = (f"DELETE FROM drafts WHERE {_SLOT}", _key(brief))
        return self.journal.write(_put_brief(brief), drafts, *_unwrite(brief))

    def drafts(self, brief: Brief) -> list[Reply]:
        rows = self.journal.read(f"SELECT reply FROM drafts WHERE {_SLOT} ORDER BY attempt", *_key(brief))
        return self._replies(rows)

    def recent_drafts(self, limit: int) -> list[Reply]:
        return self._replies(self.journal.read("SELECT reply FROM drafts ORDER BY rowid DESC LIMIT ?", limit))

    def add_draft(self, brief: Brief, attempt: int, reply: Reply) -> Commit:
        row = (*_key(brief), attempt, reply.model_dump_json())
        return self.journal.write(("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", row))

    def accept(self, brief: Brief, script: Script) -> Commit:
        row = (*_key(brief), script.model_dump_json())
        return self.journal.write(("REPLACE INTO scripts VALUES (?, ?, ?, ?)", row))

    def outlines(self, start: int, end: int) -> dict[int, Outline | None]:
        """By the hour that each was drafted for. None stands for a draft that was no use."""
        rows = self.journal.read(f"SELECT hour, outline FROM outlines WHERE {_SPAN}", self.dj, start, end)
        return {hour: self.journal.parse(Outline, outline, "a story outline") for hour, outline in rows}

    def add_outline(self, hour: int, reply: Reply, outline: Outline | None) -> Commit:
        row = (self.dj, hour, reply.model_dump_json(), outline and outline.model_dump_json())
        return self.journal.write(("INSERT INTO outlines VALUES (?, ?, ?, ?)", row))

    def voiced(self, start: int = 0, end: int = END_OF_TIME) -> dict[int, Voiced]:
        return {voiced.layout.hour: voiced for voiced in self._layouts("layouts", start, end)}

    def voiced_earlier(self, start: int = 0, end: int = END_OF_TIME) -> list[Voiced]:
        """Layouts that were replaced or redone, the oldest of an hour first. They keep their clips."""
        return self._layouts("earlier_layouts", start, end)

    def add_voiced(self, voiced: Voiced) -> Commit:
        """Nothing is stored for an hour that a redo has taken away meanwhile."""
        hour = voiced.layout.hour
        row = (self.dj, hour, voiced.engine, voiced.words, voiced.layout.model_dump_json())
        return self.journal.write(
            *_retire_layouts(self.dj, hour, hour + 1),
            (
                "DELETE FROM earlier_layouts "
                "WHERE dj = ? AND hour = ? AND engine = ? AND words = ? AND layout = ?",
                row,
            ),
            ("INSERT INTO layouts SELECT dj, hour, ?3, ?4, ?5 FROM hours WHERE dj = ?1 AND hour = ?2", row),
        )

    def add_speech_cost(self, hour: int, cost: float | None) -> Commit:
        return self.journal.write(("INSERT INTO speech_costs VALUES (?, ?, ?)", (self.dj, hour, cost)))

    def retire_voiced(self, before: int) -> Commit:
        return self.journal.write(*_retire_layouts(self.dj, 0, before))

    def forget_voiced_earlier(self, before: int) -> Commit:
        return self.journal.write((f"DELETE FROM earlier_layouts WHERE {_SPAN}", (self.dj, 0, before)))

    def _layouts(self, table: str, start: int, end: int) -> list[Voiced]:
        query = f"SELECT hour, layout, engine, words FROM {table} WHERE {_SPAN} ORDER BY hour, rowid"
        found = []
        for hour, text, engine, words in self.journal.read(query, self.dj, start, end):
            what = f"a layout of {self.dj}'s at {in_utc(hour)}"
            if layout := self.journal.parse(HourLayout, text, what, "A sync lays the hour out again."):
                found.append(Voiced(layout, engine, words))
        return found

    def _replies(self, rows: list[tuple[str]]) -> list[Reply]:
        """Up to the first damaged one, since a draft's place is its attempt."""
        replies = []
        for (text,) in rows:
            if (reply := self.journal.parse(Reply, text, "a model's draft")) is None:
                break
            replies.append(reply)
        return replies

    def _redo_command(self, hour: int) -> str:
        return f"skywave generate --dj {self.dj} --redo-from {in_utc(hour)}"


def _retire_layouts(dj: str, start: int, end: int) -> list[Statement]:
    sound = f"{_SPAN} AND json_valid(layout)"
    return [
        (f"INSERT INTO earlier_layouts SELECT * FROM layouts WHERE {sound}", (dj, start, end)),
        (f"DELETE FROM layouts WHERE {_SPAN}", (dj, start, end)),
    ]


def _unwrite(brief: Brief) -> list[Statement]:
    keep = f"INSERT INTO earlier_scripts (dj, hour, slot, script) SELECT * FROM scripts WHERE {_SLOT}"
    return [
        (keep, _key(brief)),
        (f"DELETE FROM scripts WHERE {_SLOT}", _key(brief)),
        ("UPDATE hours SET finished = 0 WHERE dj = ? AND hour = ?", (brief.dj, brief.hour)),
    ]


def _key(brief: Brief) -> tuple[str, int, int]:
    return brief.dj, brief.hour, brief.slot


def _put_brief(brief: Brief) -> Statement:
    _, song = brief.songs
    row = (*_key(brief), brief.at, song and song.id, brief.model_dump_json(exclude_defaults=True))
    return "REPLACE INTO briefs VALUES (?, ?, ?, ?, ?, ?)", row


def _pack(world: World) -> bytes:
    return zlib.compress(world.model_dump_json().encode(), 1)
