"""Long work, in child processes. Jobs in one lane take turns, and each reports as the topic `job:LANE`."""

import asyncio
import json
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from skywave._studio import worker
from skywave._studio.events import Events
from skywave._studio.redaction import redact
from skywave.errors import SkywaveError

DRAIN_SECONDS = 3.0
_NOTES_KEPT = 12
_LONGEST_REPORT = 2**22
# -P keeps the current folder, which may be a stranger's station, off the import path.
_COMMAND = (sys.executable, "-P", "-m", worker.__name__)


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

    def start(self, lane: str, order: dict[str, Any], after: str | None = None) -> None:
        """It waits for the jobs already in its own lane, and in the lane `after`."""
        before = self._tasks[lane] | self._tasks[after or lane]
        task = asyncio.create_task(self._see_through(lane, order, before))
        self._tasks[lane].add(task)
        task.add_done_callback(self._tasks[lane].discard)

    async def stop(self, lane: str) -> None:
        await _cancel(set(self._tasks[lane]))

    async def close(self) -> None:
        """Gives what is nearly done a moment to finish, and stops the rest."""
        if tasks := set().union(*self._tasks.values()):
            await _cancel((await asyncio.wait(tasks, timeout=DRAIN_SECONDS))[1])

    async def _see_through(self, lane: str, order: dict[str, Any], before: set[asyncio.Task[None]]) -> None:
        job: dict[str, Any] = {name: order.get(name) for name in ("job", "dj", "hour")}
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
            self._events.publish(topic, {**job, "step": None})

    async def _supervise(self, topic: str, order: dict[str, Any], job: dict[str, Any]) -> None:
        # In a group of its own it never sees the terminal's Ctrl-C: the studio says when to stop.
        child = await asyncio.create_subprocess_exec(
            *_COMMAND,
            cwd=self._folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=_LONGEST_REPORT,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert child.stdin and child.stdout
        try:
            child.stdin.write(json.dumps(order).encode() + b"\n")
            async for line in child.stdout:
                _absorb(job, json.loads(line))
                if job["state"] == "running":
                    self._events.publish(topic, job)
        finally:
            child.stdin.close()
            try:
                await asyncio.wait_for(child.communicate(), worker.STOP_SECONDS + 1)
            except TimeoutError:
                with suppress(ProcessLookupError):
                    child.kill()
                await child.wait()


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
