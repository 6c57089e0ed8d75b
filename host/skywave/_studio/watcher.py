"""Turns changes in the journal and the settings into events, whichever process made them."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from skywave._broadcast.lock import is_running
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.events import Events
from skywave._studio.streams import Bell
from skywave._studio.views import Json
from skywave._studio.views.run import run_progress
from skywave.errors import SkywaveError

_LOOK_SECONDS = 0.2
_REPORT_SECONDS = 1.0
_RATE_WINDOW_SECONDS = 120


class Pace:
    """The recent rate of one stage of a run."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, int]] = deque()

    def per_second(self, done: int, now: float) -> float | None:
        samples = self._samples
        # Counting from the first progress leaves out the time that a model or a voice takes to load.
        if len(samples) == 1 and samples[0][1] == done:
            samples.clear()
        if not samples or samples[-1][1] != done:
            samples.append((now, done))
        while len(samples) > 2 and now - samples[1][0] > _RATE_WINDOW_SECONDS:
            samples.popleft()
        (began, first), (ended, last) = samples[0], samples[-1]
        return (last - first) / (ended - began) if last > first else None


class Watcher:
    def __init__(self, station: Callable[[], Station], journal: Journal, events: Events) -> None:
        self.journal_bell = Bell()
        self._station = station
        self._journal = journal
        self._events = events
        self._paces: dict[tuple[str, str], Pace] = {}
        self._running: set[str] | None = None

    async def watch(self) -> None:
        rung: object = None
        reported: object = None
        next_report = 0.0
        while True:
            # A station file in mid-edit, say. Any page that asks is told the cause.
            with suppress(SkywaveError, OSError):
                version = await asyncio.to_thread(self._journal.version)
                if version != rung:
                    rung = version
                    self.journal_bell.ring()
                if time.monotonic() >= next_report:
                    next_report = time.monotonic() + _REPORT_SECONDS
                    state = version, await asyncio.to_thread(self._station)
                    await self._report(changed=state != reported)
                    reported = state
            await asyncio.sleep(_LOOK_SECONDS)

    async def _report(self, changed: bool) -> None:
        for dj, state in (await asyncio.to_thread(self._runs, changed)).items():
            if {"topic": f"run:{dj}", **state} != self._events.latest.get(f"run:{dj}"):
                self._events.publish(f"run:{dj}", state)
        if changed:
            self._events.publish("journal", {}, public=True)

    def _runs(self, changed: bool) -> dict[str, Json]:
        station = self._station()
        before, self._running = self._running, {dj.id for dj in station.djs if is_running(station, dj.id)}
        if not (changed or self._running or before):
            return {}
        return {dj.id: self._run(station, dj.id, dj.id in self._running) for dj in station.djs}

    def _run(self, station: Station, dj: str, running: bool) -> Json:
        run = run_progress(station, Ledger(self._journal, dj))
        for stage in ("writing", "voicing"):
            if run and running and not run["complete"]:
                pace = self._paces.setdefault((dj, stage), Pace())
                run[stage]["rate"] = pace.per_second(run[stage]["done"], time.monotonic())
            else:
                self._paces.pop((dj, stage), None)
        return {"running": running, "run": run}
