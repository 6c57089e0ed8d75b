"""One run's stages, working side by side: plan, write, checkpoint, voice."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from skywave._broadcast.removed_lore import RemovedLore
from skywave._broadcast.run.checkpointing import Checkpointing
from skywave._broadcast.run.episodes import Episodes
from skywave._broadcast.run.planning import Planning
from skywave._broadcast.run.scripting import Scripting
from skywave._broadcast.run.summary import Summary, Tally
from skywave._broadcast.run.voicing import Voicing
from skywave._lore.knowledge import list_pages, open_knowledge
from skywave._music.library import songs_for
from skywave._plan.planner import Planner, segments_in
from skywave._records.base import HOUR_SECONDS
from skywave._records.run import Run
from skywave._rendering.speech import Speech
from skywave._rendering.voices import other_voices
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._support.lanes import Lanes
from skywave._support.progress import Advance, Reporter
from skywave._writing.checks.history import SCRIPT_SECONDS, History
from skywave._writing.checks.rules import Checks
from skywave._writing.models.client import ModelClient
from skywave._writing.models.meter import Meter
from skywave._writing.writer import Writer
from skywave.errors import SkywaveError

# Enough planned segments to keep every lane busy while the earliest one takes all its attempts.
SEGMENTS_AHEAD_PER_JOB = 6
# And while the earliest is a talk show, which takes a call for each turn.
SEGMENTS_PAST_A_SHOW_PER_JOB = 30
QUEUED_PER_JOB = 2
QUEUED_ANYWAY = 24


@dataclass
class Job:
    """What a run works with."""

    station: Station
    dj: Dj
    run: Run
    ledger: Ledger
    checkpointing: Checkpointing
    client: ModelClient | None
    meter: Meter
    jobs: int
    checkpoint_interval: int
    reporter: Reporter


class Pipeline:
    def __init__(self, job: Job, summary: Summary) -> None:
        self._job = job
        self._summary = summary
        station, dj, run = job.station, job.dj, job.run
        self._songs = songs_for(station, dj)
        knowledge = open_knowledge(station, dj, job.reporter)
        planned_to = job.ledger.last_planned_hour() or 0
        removed = RemovedLore(station, dj, job.ledger, list_pages(station), planned_to)
        dj = removed.dj_in(planned_to + HOUR_SECONDS)
        self._lanes = Lanes(job.jobs)
        self._episodes = Episodes(
            station,
            dj,
            run,
            job.ledger.journal,
            knowledge,
            client=job.client,
            lanes=self._lanes,
            jobs=job.jobs,
            reporter=job.reporter,
            censor=Censor(removed.dj_in(planned_to)),
        )
        planner = Planner(
            station,
            dj,
            knowledge,
            self._songs,
            seed=run.seed,
            segments_per_hour=run.segments_per_hour,
            show_at=self._episodes.preset_at,
        )
        self._planning = Planning(
            station, dj, job.ledger, planner, job.client, self._lanes, Censor(removed.dj_in(planned_to))
        )
        self._history = History()
        checks = Checks(
            station, dj, (passage.title for passage in knowledge.subjects()), self._songs, knowledge
        )
        self._writer = Writer(station, dj, checks, self._history)
        ahead = SEGMENTS_PAST_A_SHOW_PER_JOB if self._episodes.start_early else SEGMENTS_AHEAD_PER_JOB
        hours_ahead = 2 + job.jobs * ahead // run.segments_per_hour
        self._being_written: asyncio.Queue[tuple[int, asyncio.Task[None] | None] | None] = asyncio.Queue(
            hours_ahead
        )
        self._finished: asyncio.Queue[int | None] = asyncio.Queue()

    async def work(self) -> None:
        job, run = self._job, self._job.run
        await self._planning.follow_the_collection(self._songs, max(run.start, int(time.time())), run.end)
        planned = job.ledger.planned_hours(run.start, run.end)
        last_planned = job.ledger.last_planned_hour() or 0
        hours = [hour for hour in run.hours if hour in planned or hour > last_planned]
        done = next((n for n, hour in enumerate(hours) if not planned.get(hour)), len(hours))
        for hour in hours[:done]:
            self._finished.put_nowait(hour)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._finish_hours())
            if not run.scripts_only:
                group.create_task(self._voice(len(hours)))
            if to_write := hours[done:]:
                written = job.ledger.segments_completed(to_write[0], run.end)
                due = segments_in(job.station, job.dj, to_write, run.segments_per_hour)
                with job.reporter.step("Writing", max(0, due - written), "segments") as advance:
                    await self._write(to_write, self._start_scripting(to_write[0], advance), group)
            await self._being_written.put(None)

    async def _write(self, hours: list[int], scripting: Scripting, group: asyncio.TaskGroup) -> None:
        last, last_planned = None, self._job.ledger.last_planned_hour() or 0
        for hour in hours:
            self._episodes.look_ahead(hour, last_planned, group)
            for brief, script in await self._planning.slots(hour, self._job.run.end, group):
                last = group.create_task(scripting.settle(brief, script, last))
            await self._being_written.put((hour, last))
            await asyncio.sleep(0)
            # Planning holds up the event loop, and so every lane, so it is spread over the run.
            await self._lanes.queue_down_to(QUEUED_PER_JOB * self._job.jobs + QUEUED_ANYWAY)
        if last:
            await last

    def _start_scripting(self, start: int, advance: Advance) -> Scripting:
        job = self._job
        for hour in job.ledger.hours(start - SCRIPT_SECONDS, start):
            for segment in job.ledger.segments(hour, hour + HOUR_SECONDS):
                self._history.add(segment.script.text, segment.brief)
        return Scripting(
            job.ledger,
            self._writer,
            self._history,
            Tally(self._summary, job.reporter),
            client=job.client,
            episodes=self._episodes,
            lanes=self._lanes,
            house_kinds=job.station.settings.writer.house_kinds,
            seed=job.run.seed,
            on_accept=lambda: advance(1),
        )

    async def _finish_hours(self) -> None:
        job = self._job
        count = completed = 0
        # Waiting for the disk here would stall every lane. A cancelled run waits for the write under way.
        with ThreadPoolExecutor(1) as disk:
            while entry := await self._being_written.get():
                hour, last_segment = entry
                if last_segment:
                    await last_segment
                await job.ledger.finish_hour(hour)
                completed = completed if count else job.checkpointing.segments_until(hour)
                completed += job.ledger.segments_completed(hour, hour + HOUR_SECONDS)
                count += 1
                if count % job.checkpoint_interval == 0 or hour == job.run.hours[-1]:
                    await asyncio.wrap_future(disk.submit(job.checkpointing.save, hour, job.run, completed))
                self._finished.put_nowait(hour)
        self._finished.put_nowait(None)

    async def _voice(self, count: int) -> None:
        async def finished_hours() -> AsyncIterator[int]:
            while hour := await self._finished.get():
                yield hour

        job = self._job
        voicing = Voicing(job.station, job.dj, job.ledger, job.run.voice, job.reporter, job.meter)
        try:
            with job.reporter.step("Voicing", count, "hours") as advance:
                await voicing.voice(finished_hours(), advance)
        finally:
            self._summary.hours_voiced = voicing.hours_voiced
        if voicing.hours_voiced:
            # A short first run may have no advert or caller, and the next one may have no network.
            with suppress(SkywaveError):
                engine = Speech(job.station, job.run.voice, job.reporter).engine
                for voice in other_voices(job.station, job.dj, engine.name):
                    await engine.download(voice)
