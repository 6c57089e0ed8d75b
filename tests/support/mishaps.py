"""A seeded walk through all that an owner does. After each step, nothing may be lost or misreported."""

import multiprocessing
import random
import re
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime

from _skyradio import card
from skywave._audio.cache import StoredClips
from skywave._broadcast.changes import edits
from skywave._records.kinds import KIND_OF_CODE
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.tasks import run_to_end
from tests.support.crashes import log_of
from tests.support.owner import DAY, HOUR, iso

WEIGHTS = {
    "generate": 3, "kill": 1, "redo": 2, "message": 3, "edit": 3, "rewrite": 1,
    "drop": 3, "restore": 3, "rename": 1, "prune": 1, "sync": 4, "wait": 1,
}  # fmt: skip
_WORDS = """SELECT json_extract(script, '$.text') FROM (SELECT script FROM scripts
    UNION ALL SELECT script FROM edits UNION ALL SELECT script FROM earlier_scripts)
    UNION SELECT text FROM messages"""


def words_in(path):
    with closing(sqlite3.connect(path)) as database:
        return {text for (text,) in database.execute(_WORDS) if text}


class Walk:
    def __init__(self, owner, seed):
        self.owner, self.chance, self.dj = owner, random.Random(seed), "host"
        self.done = Counter()
        self._words, self._backups, self._changed, self._spoken = set(), {}, [], {}
        self._log, self._card = [], {}
        owner("generate", "--hours", 3, "--segments-per-hour", 2)
        self._check()

    def take(self, steps):
        """Every kind of step comes up in each round, in a shuffled order."""
        deck = []
        for _ in range(steps):
            deck = deck or self.chance.sample(list(WEIGHTS), sum(WEIGHTS.values()), counts=WEIGHTS.values())
            getattr(self, name := deck.pop())()
            self.done[name] += 1
            self._check()

    def generate(self):
        flags = self.chance.choice([("--hours", 1), ("--hours", 1, "--scripts-only"), ("--resume",)])
        self.owner("generate", *flags, status=self._statuses())

    def kill(self):
        redo = self._redo_flags() if self.chance.random() < 0.6 else ()
        end, journal = self._end(), self.owner.root / ".skywave" / "journal.sqlite"
        # Forked from here, it has its imports and its clock already.
        arguments = ("generate", *(redo or ("--hours", 2)))
        run = multiprocessing.get_context("fork").Process(target=self.owner, args=arguments)
        run.start()
        with closing(sqlite3.connect(journal)) as watcher:
            before = watcher.execute("PRAGMA data_version").fetchone()
            while run.is_alive() and watcher.execute("PRAGMA data_version").fetchone() == before:
                time.sleep(0.005)
        time.sleep(self.chance.uniform(0, 0.25))
        run.kill()
        run.join()
        assert run.exitcode in (0, -signal.SIGKILL)
        self.done["kills that landed"] += run.exitcode < 0
        if redo and self.chance.random() < 0.7:
            self._check()
            self.owner("generate", *redo)
            assert self._end() >= end, "A repeated redo must finish the first."

    def redo(self):
        if flags := self._redo_flags():
            end = self._end()
            self.owner("generate", *flags, *self.chance.choice([(), (), ("--scripts-only",)]))
            assert self._end() >= end

    def message(self):
        text, at = self._fresh_words(), self.owner.now + self.chance.randrange(-HOUR, 3 * HOUR)
        said = self.owner("message", text, "--at", iso(at)).stdout
        lines = [line for line in self.owner.log() if text in line["text"]]
        if promised := re.search(r"reads it at the (\S+) (\S+) break", said):
            assert "T".join(promised.groups()) >= max(iso(at), iso(self.owner.now))
            assert lines and lines[0]["hour"] in self._voiced()

    def edit(self):
        if line := self._pick(self._log):
            edits.edit_segment(*self._place(line), text := self._fresh_words())
            assert self._text_at(line) == text

    def rewrite(self):
        if line := self._pick([line for line in self._changed_lines() if line["kind"] != "message"]):
            run_to_end(edits.rewrite_segment(*self._place(line)))
            if line["writer"] == "owner":
                self._check()
                edits.restore_segment(*self._place(line))
                assert self._text_at(line) == line["text"]

    def drop(self):
        if line := self._pick(self.chance.choice([self._log, self._changed_lines()])):
            edits.drop_segment(*self._place(line))
            assert self._text_at(line) is None
            if line["kind"] != "message" and self.chance.random() < 0.5:
                edits.restore_segment(*self._place(line))
                assert self._text_at(line) == line["text"]

    def restore(self):
        with Journal.of(self.owner.station) as journal:
            written = {(s.brief.hour, s.brief.slot) for s in Ledger(journal, self.dj).segments(0, 2**40)}
        if line := self._pick([line for line in self._changed if (line["hour"], line["slot"]) in written]):
            edits.restore_segment(*self._place(line))
            assert self._text_at(line)

    def rename(self):
        old, self.dj = self.dj, self.chance.choice([dj for dj in ("host", "ann", "bo") if dj != self.dj])
        if self.chance.random() < 0.5:
            (self.owner.root / "djs" / f"{old}.toml").rename(self.owner.root / "djs" / f"{self.dj}.toml")
            assert f"dj rename {old} {self.dj}" in self.owner("month", self.owner.card, status=2).said
        self.owner("dj", "rename", old, self.dj)
        planned = [
            [line for line in log if line["kind"] != "message"] for log in (self._log, self.owner.log())
        ]
        assert [line["text"] for line in planned[0]] == [line["text"] for line in planned[1]]

    def prune(self):
        coming = {hour for hour in self._voiced() if hour + HOUR > self.owner.now}
        said = self.owner("month", self.owner.card, "--ahead", 0.04, status=self._statuses()).stdout
        assert coming <= self._voiced()
        self._check_sync(said)

    def sync(self):
        result = self.owner.sync(status=(0, 2))
        assert not result.returncode or (not self._voiced() and "no voiced hours" in result.said)
        self._check_sync(result.stdout)

    def wait(self):
        self.owner.now += self.chance.choice([1000, HOUR, 2 * HOUR, 9 * DAY])

    def _check(self):
        folder = self.owner.root / ".skywave"
        kept = words_in(folder / "journal.sqlite")
        self._words |= kept
        for path in folder.glob("journal.before-redo*.sqlite"):
            stamp = (path.stat().st_ino, path.stat().st_mtime_ns)
            kept = kept | (self._backups.get(stamp) or self._backups.setdefault(stamp, words_in(path)))
        assert not self._words - kept, "These words are lost."
        assert self._card_files() == self._card, "Only a sync may change the card."
        self._log = log_of(self.owner.station)

    def _card_files(self):
        return {path: path.stat().st_mtime_ns for path in self.owner.card.rglob("*.*")}

    def _check_sync(self, said):
        if str(self.owner.card) not in said:
            return
        (strand,), self._card = self.owner.channels(), self._card_files()
        assert card.text(strand.id) == self.dj
        now, log = self.owner.now, self.owner.log()
        on_card = [
            (start + card.blocks_to_ms(item.start_block) // 1000, KIND_OF_CODE[item.kind], item.clip)
            for start, hour in sorted(strand.hours.items())
            for item in hour.items
            if hour.end > now and KIND_OF_CODE[item.kind] not in ("song", "jingle")
        ]
        voiced = self._voiced()
        in_log = [line for line in log if line["hour"] + HOUR > now and line["hour"] in voiced]
        assert all(line["voiced"] for line in in_log)
        in_log.sort(key=lambda line: line["at"])
        claimed = [(int(datetime.fromisoformat(line["at"]).timestamp()), line["kind"]) for line in in_log]
        assert sorted(item[:2] for item in on_card) == sorted(claimed)
        texts = {(at, kind): line["text"] for (at, kind), line in zip(claimed, in_log, strict=True)}
        for at, kind, clip in on_card:
            if claimed.count((at, kind)) == 1:
                assert self._spoken.setdefault(clip, texts[at, kind]) == texts[at, kind]
        if strand.hours:
            until = re.search(r"stocked until \w+ (\S+ \d\d:\d\d)", said)[1]
            hour = max((start for start in strand.hours if start <= now), default=min(strand.hours))
            while hour in strand.hours:
                hour += HOUR
            assert until == f"{datetime.fromtimestamp(hour, UTC):%Y-%m-%d %H:%M}"

    def _statuses(self):
        """Stocking ahead may fail only where this hour was jumped over."""
        with Journal.of(self.owner.station) as journal:
            ledger = Ledger(journal, self.dj)
            this_hour = self.owner.now // HOUR * HOUR
            is_jumped = (ledger.last_planned_hour() or 0) > this_hour and not ledger.hours(
                this_hour, this_hour + 1
            )
        return (0, 1) if is_jumped else 0

    def _voiced(self):
        with Journal.of(station := self.owner.station) as journal:
            hours = Ledger(journal, self.dj).voiced()
        return {hour for hour, voiced in hours.items() if StoredClips(station).cover(voiced.layout)}

    def _end(self):
        with Journal.of(self.owner.station) as journal:
            return Ledger(journal, self.dj).end() or 0

    def _redo_flags(self):
        recent = [line for line in self._log if line["hour"] >= self._end() - 3 * HOUR]
        line = self._pick(recent)
        return ("--redo-from", iso(line["hour"]), "--seed", self.chance.randrange(1000)) if line else ()

    def _pick(self, lines):
        return self.chance.choice(lines[-15:]) if lines else None

    def _changed_lines(self):
        return [line for line in self._log if line["writer"] == "owner"] or self._log

    def _place(self, line):
        self._changed.append(line)
        return self.owner.station, self.dj, line["hour"], line["slot"]

    def _text_at(self, line):
        place = (line["hour"], line["slot"])
        return next((now["text"] for now in self.owner.log() if (now["hour"], now["slot"]) == place), None)

    def _fresh_words(self):
        self._words.add(text := f"The owner says {self.chance.randrange(10**9)}.")
        return text
