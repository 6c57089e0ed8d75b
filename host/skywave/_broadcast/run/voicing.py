"""Voices finished hours in air order, and journals their layouts."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack
from dataclasses import dataclass

from skywave._audio.cache import StoredClips
from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._lore.knowledge import with_other_names
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import HourLayout
from skywave._records.script import Segment
from skywave._rendering.renderer import Renderer
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import Ledger, Voiced
from skywave._support.bill import Bill, BudgetSpent
from skywave._support.progress import Advance, Reporter
from skywave._support.tasks import gather_or_cancel
from skywave.errors import SkywaveError

ROTATION_SECONDS = 48 * HOUR_SECONDS
# Speech for later hours keeps the workers busy while one hour is laid out.
HOURS_AT_ONCE = 3


@dataclass
class _Job:
    hour: int
    engine: str
    segments: list[Segment]
    previous: Voiced | None


class Voicing:
    """`engine` is the one that the owner named. Without it, an hour keeps the engine that it has."""

    def __init__(
        self,
        station: Station,
        dj: Dj,
        ledger: Ledger,
        engine: str | None,
        reporter: Reporter,
        bill: Bill | None = None,
    ) -> None:
        self.hours_voiced = 0
        self._station = station
        self._dj = dj
        self._ledger = ledger
        self._engine = engine
        self._reporter = reporter
        self._bill = bill
        self._latest_hour = 0
        self._airing = Airing(station, dj, ledger)
        self._stored = StoredClips(station)
        self._renderers: dict[str, Renderer] = {}
        self._open = AsyncExitStack()

    async def voice(self, hours: AsyncIterator[int], advance: Advance) -> None:
        under_way: deque[asyncio.Task[None]] = deque()
        async with self._open, asyncio.TaskGroup() as group:
            async for hour in hours:
                self._latest_hour = hour
                if job := await self._job(hour):
                    before = under_way[-1] if under_way else None
                    under_way.append(group.create_task(self._render(job, before, advance)))
                else:
                    advance(1)
                await (under_way.popleft() if len(under_way) >= HOURS_AT_ONCE else asyncio.sleep(0))

    async def standing(self, start: int, end: int) -> dict[int, HourLayout | None]:
        """Each voiced hour's layout, or None where the next sync will lay it out again. Voices nothing."""
        found = {}
        async with self._open:
            for hour, voiced in self._ledger.voiced(start, end).items():
                renderer, segments = await self._renderer(voiced.engine), self._airing.segments(hour)
                found[hour] = voiced.layout if self._stands(voiced, segments, renderer) else None
        return found

    def _record_cost(self, cost: float | None) -> None:
        self._ledger.add_speech_cost(self._latest_hour, cost)

    async def _job(self, hour: int) -> _Job | None:
        previous = self._ledger.voiced(hour, hour + HOUR_SECONDS).get(hour)
        engine = self._engine or (previous.engine if previous else self._station.settings.voice)
        renderer, segments = await self._renderer(engine), self._airing.segments(hour)
        if previous and self._stands(previous, segments, renderer) and self._stored.cover(previous.layout):
            return None
        return _Job(hour, engine, segments, previous)

    async def _renderer(self, engine: str) -> Renderer:
        if engine not in self._renderers:
            renderer = Renderer(
                self._station, self._dj, engine, self._reporter, self._bill, self._record_cost, self._informed
            )
            self._renderers[engine] = await self._open.enter_async_context(renderer)
        return self._renderers[engine]

    def _informed(self) -> Dj:
        try:
            return with_other_names(self._station, self._dj)
        except SkywaveError as error:
            self._reporter.warn(f"Links may name a forbidden subject by another of its names. {error}")
            return self._dj

    def _stands(self, voiced: Voiced, segments: list[Segment], renderer: Renderer) -> bool:
        hour = voiced.layout.hour
        if voiced.words != words_digest(segments):
            return False
        # A new voice or new music is not worth voicing the past again for.
        is_over = hour + HOUR_SECONDS <= time.time() < (self._ledger.end() or 0)
        return is_over or voiced.layout.fingerprint == renderer.fingerprint(hour, segments)

    async def _render(self, job: _Job, before: asyncio.Task[None] | None, advance: Advance) -> None:
        renderer = self._renderers[job.engine]
        words, fingerprint = words_digest(job.segments), renderer.fingerprint(job.hour, job.segments)
        # A change that is undone gives back the hour as it was, songs and all.
        as_it_was = {
            (voiced.words, voiced.layout.fingerprint): voiced.layout
            for voiced in self._ledger.voiced_earlier(job.hour, job.hour + HOUR_SECONDS)
        }.get((words, fingerprint))
        if as_it_was and self._stored.cover(as_it_was):
            if before:
                await before
            layout = as_it_was
        else:
            layout = await self._lay_out(job, as_it_was or (job.previous and job.previous.layout), before)
        await self._ledger.add_voiced(Voiced(layout, job.engine, words))
        self.hours_voiced += 1
        advance(1)

    async def _lay_out(
        self, job: _Job, previous: HourLayout | None, before: asyncio.Task[None] | None
    ) -> HourLayout:
        renderer = self._renderers[job.engine]
        try:
            await gather_or_cancel(map(renderer.voice, job.segments))
        except BudgetSpent:
            if before:
                await before  # An earlier hour may be paid for in full.
            raise
        if before:
            await before
        earlier = [
            voiced.layout for voiced in self._ledger.voiced(job.hour - ROTATION_SECONDS, job.hour).values()
        ]
        return await renderer.lay_out(job.hour, job.segments, earlier, previous)


async def each(hours: Iterable[int]) -> AsyncIterator[int]:
    for hour in hours:
        yield hour
