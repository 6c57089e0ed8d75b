"""`month`, each night at a set time. The plan is kept per user, since it spends money and names a radio."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from datetime import time as TimeOfDay

from pydantic import BaseModel, Field, ValidationError

from skywave._broadcast.lock import is_running
from skywave._records.base import DAY_SECONDS
from skywave._station.station import Station
from skywave._studio.events import Events
from skywave._studio.jobs import SYNC_LANE, Busy, Jobs
from skywave._studio.links import folder_id
from skywave._support.files import write_atomically
from skywave._support.home import settings_folder
from skywave.errors import SkywaveError

LANE = "nightly"
_FORMAT = 1
# Timers stop while the computer sleeps and know nothing of its clock, so the time is looked at instead.
_LOOK_SECONDS = 1


class Plan(BaseModel):
    at: str = Field("03:00", pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")
    ahead: float = 30
    budget: float | None = None
    target: str | None = None
    enabled: bool = False


class Outcome(BaseModel):
    began: float
    state: str = "stopped"
    """So it stays, if the studio is killed meanwhile."""
    result: str = ""
    notes: list[dict[str, str | bool]] = []


class _Stored(BaseModel):
    format: int = _FORMAT
    plan: Plan = Plan()
    done_until: float = 0
    """No night up to this moment is owed a run."""
    last: Outcome | None = None


def next_time(at: str, zone: tzinfo, after: float) -> float:
    """Once a day: a time that summer time repeats is the first of the two, and one that it skips is later."""
    today = datetime.fromtimestamp(after, zone).date()
    days = (today + timedelta(days) for days in (-1, 0, 1, 2))
    moments = (datetime.combine(day, TimeOfDay.fromisoformat(at), zone).timestamp() for day in days)
    return next(moment for moment in moments if moment > after)


class Nightly:
    """Its state is the topic `nightly`, and its run is the job in the lane of that name."""

    def __init__(self, station: Callable[[], Station], jobs: Jobs, events: Events) -> None:
        self._station = station
        self._jobs = jobs
        self._events = events
        self._path = settings_folder() / "studio" / f"{folder_id(station().root)}.nightly.json"
        self._stored = self._load()
        self._is_running = False

    def change(self, plan: Plan) -> None:
        before = self._stored.plan
        if (plan.at, plan.enabled) != (before.at, before.enabled):
            self._stored.done_until = time.time()
        self._stored.plan = plan
        self._save()
        self.look()

    def run_now(self) -> None:
        if self._is_blocked():
            raise Busy("A run or a sync is going on.", "Wait for it, or stop it first.")
        self._start()
        self.look()

    async def keep_time(self) -> None:
        while True:
            with suppress(SkywaveError, OSError):  # A station file in mid-edit, say.
                self.look()
            await asyncio.sleep(_LOOK_SECONDS)

    def look(self) -> None:
        """Nights that were missed make one run. A run or a sync that is going on is waited for."""
        stored, now = self._stored, time.time()
        if self._is_running and not self._jobs.is_busy(LANE):
            self._note_outcome()
        if stored.done_until > now + DAY_SECONDS:  # The clock was far ahead, and has been put right.
            stored.done_until = now
            self._save()
        if (due := self._due()) and due <= now and not self._is_blocked():
            self._start()
        due = self._due()
        state = stored.model_dump(include={"plan", "last"}) | {"next": due, "running": self._is_running}
        state["waiting"] = bool(due and due <= now)
        if {"topic": LANE, **state} != self._events.latest.get(LANE):
            self._events.publish(LANE, state)

    def _due(self) -> float | None:
        plan = self._stored.plan
        return next_time(plan.at, self._station().zone, self._stored.done_until) if plan.enabled else None

    def _is_blocked(self) -> bool:
        station = self._station()
        lanes = (LANE, SYNC_LANE, *(f"run:{dj.id}" for dj in station.djs))
        return any(map(self._jobs.is_busy, lanes)) or any(is_running(station, dj.id) for dj in station.djs)

    def _start(self) -> None:
        """The night counts as done from its start, so that nothing can spend its budget twice."""
        stored, now = self._stored, time.time()
        stored.done_until, stored.last = max(stored.done_until, now), Outcome(began=now)
        with suppress(OSError):
            self._save()
        self._is_running = True
        self._jobs.start(
            LANE, {"job": "month", **stored.plan.model_dump(include={"ahead", "budget", "target"})}
        )

    def _note_outcome(self) -> None:
        self._is_running = False
        if last := self._stored.last:
            self._stored.last = Outcome(**self._events.latest.get(f"job:{LANE}", {}), began=last.began)
            self._save()

    def _load(self) -> _Stored:
        try:
            stored = _Stored.model_validate_json(self._path.read_bytes())
        except FileNotFoundError:
            return _Stored()
        except ValidationError:
            lost = f"{self._path} is damaged, so nightly stocking is off. Set it again."
            return _Stored(last=Outcome(began=time.time(), state="failed", result=lost))
        if stored.format > _FORMAT:
            raise SkywaveError(f"{self._path} is from a newer Skywave.", "Upgrade Skywave.")
        return stored

    def _save(self) -> None:
        write_atomically(self._path, self._stored.model_dump_json().encode(), secret=True)
