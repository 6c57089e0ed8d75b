"""`generate`: settles what a run is, records it, and sees it through."""

from pathlib import Path

from skywave._broadcast.lock import sole_run
from skywave._broadcast.run.checkpointing import Checkpointing
from skywave._broadcast.run.gaps import insist_on_coming_hours, warn_of_gaps
from skywave._broadcast.run.pipeline import Job, Pipeline
from skywave._broadcast.run.request import Request, choose_run, redo_hour, redo_to_finish
from skywave._broadcast.run.summary import Summary, measure_audio
from skywave._broadcast.run.time_checks import wrong_time_zone
from skywave._broadcast.run.topping_up import top_up
from skywave._broadcast.strays import stray_warnings
from skywave._language.numbers import counted
from skywave._records.run import Run
from skywave._rendering.speech import Speech
from skywave._station.station import Station
from skywave._store.backups import back_up_for_redo
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._support.bill import BudgetSpent
from skywave._support.endpoints import Route, remember_named, was_named
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import first_error
from skywave._writing.models.client import ModelClient
from skywave._writing.models.meter import Meter
from skywave._writing.models.offers import is_small
from skywave._writing.models.routes import chosen_route
from skywave.errors import SkywaveError


async def generate(station: Station, request: Request, reporter: Reporter = SILENT) -> Summary:
    """Cancelling it is safe at any point. Parts of it block, so give it a loop or a process of its own."""
    dj = station.dj(request.dj)
    with sole_run(station, dj.id), Journal.of(station, reporter) as journal:
        ledger = Ledger(journal, dj.id)
        checkpointing = Checkpointing(station, dj, ledger, request.checkpoint_dir, reporter)
        for warning in stray_warnings(station, journal):
            reporter.warn(warning)
        checkpoint = checkpointing.reconcile()
        goes_on = request.resume or redo_to_finish(request, station, ledger) is not None
        if not (goes_on or request.redo_from):
            await ledger.forget_unwritten_plans()
        run = choose_run(request, station, ledger)
        redo_from = None if goes_on else redo_hour(request, station, ledger)
        if not request.redo_from and (wrong := wrong_time_zone(station, ledger)):
            raise wrong
        client = client_for(station, run, request, reporter)
        job = Job(
            station=station,
            dj=dj,
            run=run,
            ledger=ledger,
            checkpointing=checkpointing,
            client=client,
            meter=client.meter if client else Meter(request.budget),
            jobs=request.jobs or station.settings.writer.jobs,
            checkpoint_interval=request.checkpoint_interval,
            reporter=reporter,
        )
        _announce(job, request, goes_on, checkpoint)
        if client and (redo_from or (ledger.end() or 0) < run.end):
            await client.prepare()
        if request.budget is not None and not run.scripts_only:
            # Speech with no price is refused now, before anything is written or redone.
            await Speech(station, run.voice, reporter, job.meter).engine.cost_of(0)
        await _record(job, request, redo_from)
        summary = await _see_through(job, request)
        if not summary.stopped:
            if (redo := ledger.unfinished_redo()) and redo.run.end <= run.end:
                await ledger.close_redo()
            insist_on_coming_hours(station, ledger, run)
        return summary


def client_for(station: Station, run: Run, request: Request, reporter: Reporter) -> ModelClient | None:
    route = chosen_route(station.settings.writer, run.model, run.api_base)
    if route is None:
        return None
    if run.api_base and not request.api_base:
        # The journal came with the folder, so an address in it is the owner's only if they once typed it.
        route = Route(route.model, run.api_base, trusted=was_named(station.root, route))
    if station.settings.writer.latitude == "free" and is_small(route.model):
        reporter.note(f'{route.model} is small. It will do better with latitude = "close" under [writer].')
    return ModelClient(route, station.settings.writer, reporter, Meter(request.budget))


def _announce(job: Job, request: Request, goes_on: bool, checkpoint: Path | None) -> None:
    ledger, run = job.ledger, job.run
    recorded, end = ledger.run(), ledger.end() or 0
    if recorded and goes_on:
        completed = job.checkpointing.segments_until(END_OF_TIME)
        unwritten = (
            brief.at for brief, script in ledger.slots(max(end, run.start), run.end) if script is None
        )
        next_air_time = job.station.local_time(next(unwritten, max(end, run.start)))
        job.reporter.note(
            f"Resuming {job.dj.label}{': that redo was not finished' * bool(request.redo_from)}"
        )
        job.reporter.note(f"  Checkpoint: {checkpoint or 'none yet; going on from the journal'}")
        job.reporter.note(f"  Segments completed: {completed}")
        job.reporter.note(f"  Next air time: {next_air_time.isoformat()}")
    elif recorded and end < recorded.end and not (request.ahead or request.redo_from):
        job.reporter.note("The last run was not finished. This one goes on from its finished hours.")
    if not request.redo_from:
        warn_of_gaps(job.station, ledger, run, job.reporter)


async def _record(job: Job, request: Request, redo_from: int | None) -> None:
    if job.client and request.api_base:
        remember_named(job.station.root, job.client.routes[0])
    if redo_from:
        backup = back_up_for_redo(job.ledger.journal)
        job.reporter.note(f"The broadcast as it was is kept in {backup}.")
        if later := len(job.ledger.planned_hours(job.run.end)):
            job.reporter.warn(f"This redo also takes {counted(later, 'hour')} after its end off the air.")
        job.checkpointing.files.remove_after(job.run.start)
    await job.ledger.record_run(job.run, redo_from)
    await job.ledger.reopen_damaged(job.run.start, job.run.end)


async def _see_through(job: Job, request: Request) -> Summary:
    run, local_time = job.run, job.station.local_time
    summary = Summary(job.dj.id, local_time(run.start), local_time(max(run.start, run.end)))
    try:
        with first_error():
            if job.client:
                await top_up(job.station, job.dj, run, job.ledger, job.client, request.jobs, job.reporter)
            await Pipeline(job, summary).work()
    except BudgetSpent as spent:
        summary.stopped = f"{spent.cause} {how_to_resume(job.dj.id, request)}"
    except SkywaveError as error:
        raise type(error)(error.cause, f"{error.fix} {how_to_resume(job.dj.id, request)}".strip()) from error
    meter = job.meter
    summary.input_tokens, summary.output_tokens = meter.input_tokens, meter.output_tokens
    summary.failed_calls = meter.failed_calls
    summary.cost = None if meter.unpriced else meter.cost
    measure_audio(summary, list(job.ledger.voiced(run.start, run.end).values()))
    return summary


def how_to_resume(dj: str, request: Request) -> str:
    folder = f' --checkpoint-dir "{request.checkpoint_dir}"' if request.checkpoint_dir else ""
    return f"All finished work is saved. To go on: skywave generate --dj {dj} --resume{folder}"
