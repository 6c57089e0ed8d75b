"""Long work, in child processes. Jobs in one lane take turns, and each reports as the topic `job:LANE`."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from skywave._studio import worker
from skywave._studio.events import Events
from skywave._studio.redaction import redact
from skywave._studio.views import Json
from skywave._support.children import Child, ChildDied
from skywave._support.tasks import in_background
from skywave.errors import SkywaveError

DRAIN_SECONDS, STOP_SECONDS = 3.0, 4.0
EDITS_LANE, SYNC_LANE = "edits", "sync"
_NOTES_KEPT = 12
# The parts of an order that its reports repeat. The rest may hold a key.
_REPORTED = ("job", "dj", "hour", "slot", "budget")


class Busy(SkywaveError):
    """Something else must finish first."""


class Jobs:
    def __init__(self, folder: Path, events: Events) -> None:
        self._folder = folder
        self._events = events
        self._tasks: defaultdict[str, set[asyncio.Task[None]]] = defaultdict(set)
        for topic, job in list(events.latest.items()):
            if topic.startswith("job:") and job.get("state") == "running":
                events.publish(topic, {**job, "state": "stopped", "step": None})

    def is_busy(self, lane: str) -> bool:
        return bool(self._tasks[lane])

    def start(
        self, lane: str, order: dict[str, Any], after: str | None = None, closing: Callable[[], Json] = dict
    ) -> None:
        """It waits for the jobs in its lane and in the lane `after`. `closing` adds to its last report."""
        before = self._tasks[lane] | self._tasks[after or lane]
        task = asyncio.create_task(self._see_through(lane, order, before, closing))
        self._tasks[lane].add(task)
        task.add_done_callback(self._tasks[lane].discard)

    async def stop(self, lane: str) -> None:
        await _cancel(set(self._tasks[lane]))

    async def close(self) -> None:
        """Gives what is nearly done a moment to finish, and stops the rest."""
        if tasks := set().union(*self._tasks.values()):
            await _cancel((await asyncio.wait(tasks, timeout=DRAIN_SECONDS))[1])

    async def _see_through(
        self, lane: str, order: dict[str, Any], before: set[asyncio.Task[None]], closing: Callable[[], Json]
    ) -> None:
        job: dict[str, Any] = {name: order.get(name) for name in _REPORTED}
        job.update(state="running", step=None, notes=[], result="")
        topic = f"job:{lane}"
        try:
            if not before or self._tasks[lane].isdisjoint(before):
                self._events.publish(topic, job)
            if before:
                await asyncio.wait(before)
                self._events.publish(topic, job)
            await self._supervise(topic, order, job)
        except asyncio.CancelledError:
            job["state"] = "stopped"
            raise
        except OSError as error:
            job.update(state="failed", result=f"The job could not be started: {error}.")
        finally:
            if job["state"] == "running":
                job.update(state="failed", result="The job ended unexpectedly. See the studio's terminal.")
            with suppress(SkywaveError):  # The journal itself may be what failed.
                job.update(closing())
            self._events.publish(topic, {**job, "step": None, "ended": time.time()})

    async def _supervise(self, topic: str, order: dict[str, Any], job: dict[str, Any]) -> None:
        def hear(report: worker.Report) -> None:
            if job["state"] == "running":
                _absorb(job, report)
                self._events.publish(topic, job)

        def call() -> worker.Report:
            with suppress(ChildDied):
                return child.call(
                    worker.work, order, on_report=lambda one: loop.call_soon_threadsafe(hear, one)
                )
            return {}

        loop, child = asyncio.get_running_loop(), Child(self._folder, grace_seconds=STOP_SECONDS)
        ending = asyncio.create_task(in_background(call))
        try:
            _absorb(job, await asyncio.shield(ending))
        finally:
            child.stop()
            await asyncio.wait([ending], timeout=STOP_SECONDS + 1)
            child.close()


def _absorb(job: dict[str, Any], report: dict[str, Any]) -> None:
    if "note" in report:
        note = {"text": redact(report["note"]), "warning": report["warning"]}
        job["notes"] = [*job["notes"], note][-_NOTES_KEPT:]
    else:
        job.update(report, result=redact(report.get("result", "")))


async def _cancel(tasks: set[asyncio.Task[None]]) -> None:
    for task in tasks:
        if not task.cancelling():  # A second cancel would cut short the wait for its process.
            task.cancel()
    if tasks:
        await asyncio.wait(tasks)
