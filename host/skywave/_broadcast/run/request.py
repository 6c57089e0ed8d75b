"""What the owner asks of `generate`, and the range of hours that it comes to."""

import math
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from skywave._broadcast.advice import as_typed
from skywave._broadcast.run.time_checks import first_wrong_time_check
from skywave._records.base import HOUR_SECONDS
from skywave._records.run import Run
from skywave._speech.registry import engine_named
from skywave._station.station import Station
from skywave._station.times import parse_time, top_of_hour
from skywave._store.ledger import Ledger
from skywave._support.computer_clock import checked_now
from skywave._support.endpoints import Route
from skywave.errors import InputError

MAX_DAYS = 1100
MAX_SEGMENTS_PER_HOUR = 12
MAX_JOBS = 256


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags of `skywave generate`. What is left out comes from the run resumed, or from the station."""

    dj: str | None = None
    days: float | None = None
    hours: int | None = None
    ahead: float | None = None
    start: str | datetime | None = None
    redo_from: str | datetime | None = None
    resume: bool = False
    segments_per_hour: int | None = None
    seed: int | None = None
    model: str | None = None
    api_base: str | None = None
    jobs: int | None = None
    budget: float | None = None
    voice: str | None = None
    scripts_only: bool = False
    checkpoint_dir: Path | None = None
    checkpoint_interval: int = 1

    def __post_init__(self) -> None:
        self._at_most_one_of("days", "hours", "ahead")
        self._at_most_one_of("start", "redo_from")
        self._at_most_one_of("start", "ahead")
        self._at_most_one_of("resume", "redo_from")
        limits = {
            "days": MAX_DAYS,
            "ahead": MAX_DAYS,
            "hours": MAX_DAYS * 24,
            "checkpoint_interval": MAX_DAYS * 24,
            "segments_per_hour": MAX_SEGMENTS_PER_HOUR,
            "jobs": MAX_JOBS,
            "budget": 100_000,
        }
        for name, most in limits.items():
            if (value := getattr(self, name)) is not None and not 0 < value <= most:
                given = str(value).removesuffix(".0")
                raise InputError(
                    f"{_flag(name)} cannot be {given}.", f"Give a number above 0, up to {most:,}."
                )
        if self.voice is not None:
            engine_named(self.voice)

    def _at_most_one_of(self, *names: str) -> None:
        given = [
            _flag(name) for name in names if (value := getattr(self, name)) is not None and value is not False
        ]
        if len(given) > 1:
            raise InputError(f"{' and '.join(given)} cannot be used together.", "Give one of them.")


def choose_run(request: Request, station: Station, ledger: Ledger) -> Run:
    recorded = ledger.run()
    if run := redo_to_finish(request, station, ledger) or (recorded if request.resume else None):
        if run.from_now:
            run = run.model_copy(update={"start": max(run.start, _hour_of(checked_now(), station, run))})
        if request.model and run.model and Route(request.model).provider != Route(run.model).provider:
            run = run.model_copy(update={"api_base": None})
    else:
        start, end = _span(request, station, ledger)
        kept = recorded.model_dump(include={"seed", "segments_per_hour"}) if recorded else {}
        run = Run(start=start, end=end, from_now=request.ahead is not None, **kept)
    changes = _writing_flags(request)
    if request.voice:
        changes["voice"] = engine_named(request.voice).name
    scripts_only = request.scripts_only or (run.scripts_only and request.voice is None)
    return run.model_copy(update={**changes, "scripts_only": scripts_only, "budget": request.budget})


def redo_hour(request: Request, station: Station, ledger: Ledger) -> int | None:
    """The hour that --redo-from names."""
    if not request.redo_from:
        return None
    return _hour_of(parse_time(request.redo_from, station.zone), station, ledger.run())


def redo_to_finish(request: Request, station: Station, ledger: Ledger) -> Run | None:
    """The interrupted redo that this request repeats. One that asks for other words is a new redo."""
    redo = ledger.unfinished_redo()
    if redo is None or redo.asked != redo_hour(request, station, ledger):
        return None
    run, hours = redo.run, _hours_asked(request)
    is_the_same = (
        all(getattr(run, name) == value for name, value in _writing_flags(request).items())
        and hours in (None, len(run.hours))
        and (request.ahead is None or run.from_now)
    )
    return run if is_the_same and not first_wrong_time_check(station, ledger, run.start) else None


def rewinds(request: Request, station: Station, ledger: Ledger) -> bool:
    return bool(request.redo_from) and not redo_to_finish(request, station, ledger)


def _writing_flags(request: Request) -> dict[str, Any]:
    names = ("seed", "segments_per_hour", "model", "api_base")
    return {name: value for name in names if (value := getattr(request, name)) is not None}


def _hours_asked(request: Request) -> int | None:
    return request.hours or (math.ceil(request.days * 24) if request.days else None)


def _span(request: Request, station: Station, ledger: Ledger) -> tuple[int, int]:
    recorded, asked = ledger.run(), request.redo_from or request.start
    this_hour = _hour_of(checked_now(), station, recorded) if request.ahead or asked is None else 0
    if asked is not None:
        start = _hour_of(parse_time(asked, station.zone), station, recorded)
    else:
        start = this_hour if request.ahead else max(ledger.end() or ledger.broadcast_start() or 0, this_hour)
    # What an interrupted redo had yet to write still belongs to the broadcast.
    redo = ledger.unfinished_redo()
    planned_until = max((ledger.last_planned_hour() or 0) + HOUR_SECONDS, redo.run.end if redo else 0)
    if request.ahead:
        start = max(start, this_hour)
        hours = math.ceil((this_hour - start) / HOUR_SECONDS + request.ahead * 24)
    elif request.redo_from:
        hours = _hours_asked(request) or (planned_until - start) // HOUR_SECONDS
    else:
        hours = _hours_asked(request) or 24
    if request.redo_from and (hours < 1 or start >= planned_until):
        raise InputError(
            f"Nothing is planned from {asked} on, so there is nothing to redo.", "See: skywave log"
        )
    if hours > MAX_DAYS * 24:
        raise InputError(f"That is more than {MAX_DAYS:,} days.", "Check the date, or give --days.")
    end = start + hours * HOUR_SECONDS
    if request.start and (gap := first_gap(station, ledger, start, end)):
        raise InputError(
            f"This DJ's broadcast already goes past {gap}, and has nothing at that hour.",
            f"Leave out --start to append, or replace all from there with --redo-from {gap} --hours {hours}.",
        )
    return start, end


def first_gap(station: Station, ledger: Ledger, start: int, end: int) -> str | None:
    """The world only moves forward: an hour before the last planned one cannot be added afterwards."""
    planned = ledger.planned_hours(start, end)
    hours = range(start, min(end, (ledger.last_planned_hour() or 0) + 1), HOUR_SECONDS)
    return next((as_typed(station, hour) for hour in hours if hour not in planned), None)


def _hour_of(moment: float, station: Station, recorded: Run | None) -> int:
    """A broadcast keeps its hours end to end, even if the time zone moves by half of one."""
    if recorded is None:
        return top_of_hour(moment, station.zone)
    return int(moment) - (int(moment) - recorded.start) % HOUR_SECONDS


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
