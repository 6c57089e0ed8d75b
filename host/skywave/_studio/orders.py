"""The jobs that a worker process can do. Each returns its closing words."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from skywave._broadcast.changes.edits import rewrite_segment
from skywave._broadcast.changes.review import Action, Place, review
from skywave._broadcast.delivery import deliver
from skywave._broadcast.lock import sole_run
from skywave._broadcast.month import stock_and_sync
from skywave._broadcast.run.estimate import estimate
from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._broadcast.run.voicing import Voicing, each
from skywave._language.numbers import counted
from skywave._radio.summary import describe_sync
from skywave._shows.shows import Shows
from skywave._station.station import Station, load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.making import orders as making
from skywave._support.bill import Bill
from skywave._support.progress import Reporter
from skywave._support.tasks import run_to_end
from skywave._writing.models.meter import Meter
from skywave.errors import InputError, SkywaveError


def carry_out(order: dict[str, Any], reporter: Reporter) -> str:
    return _JOBS[order.pop("job")](load_station(Path.cwd()), reporter, **order)


def _generate(station: Station, reporter: Reporter, **flags: Any) -> str:
    summary = run_to_end(generate(station, Request(**flags), reporter))
    return f"{summary}\n{summary.stopped or ''}".strip()


def _estimate(station: Station, reporter: Reporter, **flags: Any) -> str:
    return str(run_to_end(estimate(station, Request(**flags), reporter)))


def _voice(station: Station, reporter: Reporter, dj: str, hour: int) -> str:
    """It takes no lock, so an edit can be heard during a long run. A layout names the words it voices."""
    with Journal.of(station) as journal:
        ledger = Ledger(journal, dj)
        run = ledger.run()
        if not run or not ledger.hours(hour, hour + 1).get(hour):
            raise InputError("That hour is still being written.", "Let the run finish it, or resume the run.")
        engine = None if ledger.voiced(hour, hour + 1) else run.voice
        voicing = Voicing(station, station.dj(dj), ledger, engine, reporter)
        with reporter.step("Voicing", None, "hours") as advance:
            run_to_end(voicing.voice(each([hour]), advance))
    return "Voiced."


def _voice_hours(
    station: Station, reporter: Reporter, dj: str, hours: list[int], voice: str | None, budget: float | None
) -> str:
    bill = Bill(budget)
    with sole_run(station, dj), Journal.of(station) as journal:
        voicing = Voicing(station, station.dj(dj), Ledger(journal, dj), voice, reporter, bill)
        with reporter.step("Voicing", len(hours), "hours") as advance:
            run_to_end(voicing.voice(each(hours), advance))
    return f"Voiced {counted(voicing.hours_voiced, 'hour')}{bill.clause}."


def _rewrite(station: Station, reporter: Reporter, dj: str, hour: int, slot: int, then_voice: bool) -> str:
    with reporter.step("Rewriting", None, "segments"):
        run_to_end(rewrite_segment(station, dj, hour, slot, reporter))
    return _voice(station, reporter, dj, hour) if then_voice else "Rewritten."


def _review(
    station: Station, reporter: Reporter, dj: str, action: Action, places: list[Place], **flags: Any
) -> str:
    with Journal.of(station) as journal:
        return run_to_end(review(station, Ledger(journal, dj), action, places, Request(**flags), reporter))


def _sync(
    station: Station, reporter: Reporter, target: str, key: str | None, verify: bool, remove_others: bool
) -> str:
    result = deliver(
        station, target, key=key, verify=verify, confirm=lambda _: remove_others, reporter=reporter
    )
    return describe_sync(result, station.zone)


def _month(
    station: Station, reporter: Reporter, ahead: float, budget: float | None, target: str | None
) -> str:
    results: list[str] = []
    request = Request(ahead=ahead, budget=budget)
    try:
        if not stock_and_sync(station, request, target, reporter, results.append, is_attended=False):
            results.append("No radio is paired or named, so nothing was synced.")
    except SkywaveError:
        for result in results:
            reporter.note(result)
        raise
    return "\n".join(results)


def _show(station: Station, reporter: Reporter, show: str) -> str:
    with Journal.of(station) as journal:
        shows = Shows(station, journal)
        run_to_end(shows.run(show, reporter, meter=Meter(shows.setup(show).budget)))
    return "The show is over."


_JOBS: dict[str, Callable[..., str]] = {
    "generate": _generate,
    "estimate": _estimate,
    "voice": _voice,
    "voice hours": _voice_hours,
    "rewrite": _rewrite,
    "sync": _sync,
    "month": _month,
    "show": _show,
    "review": _review,
    **making.JOBS,
}
