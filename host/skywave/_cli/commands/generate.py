"""skywave generate"""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from skywave._speech.engines import ENGINE_CHOICES


def register(app: typer.Typer) -> None:
    app.command()(generate)


def generate(
    dj: Annotated[str | None, Option(metavar="ID", help="The DJ. Default: the first.")] = None,
    days: Annotated[float | None, Option(metavar="N", help="Append this many days. Default: 1.")] = None,
    hours: Annotated[int | None, Option(metavar="N", help="Append this many hours.")] = None,
    ahead: Annotated[float | None, Option(metavar="DAYS", help="Stock this far from now.")] = None,
    start: Annotated[
        str | None, Option(metavar="ISO", help="Default: the broadcast's end, or this hour if that is later.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Finish the recorded run, or start it.")] = False,
    redo_from: Annotated[
        str | None, Option(metavar="ISO", help="Rewind the world to this hour and write it all again.")
    ] = None,
    segments_per_hour: Annotated[
        int | None, Option(metavar="N", help="1 to 12. Default: as before, or 4.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Another seed gives other stories.")] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="A litellm name, or house.")] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    jobs: Annotated[int | None, Option(metavar="N", help="Model calls at a time. Default: 4.")] = None,
    budget: Annotated[float | None, Option(metavar="USD", help="Stop before this run costs more.")] = None,
    voice: Annotated[str | None, Option(metavar=ENGINE_CHOICES, help="Default: the station's.")] = None,
    scripts_only: Annotated[bool, Option("--scripts-only", help="Write, and voice nothing.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Estimate calls, cost, time and card space.")] = False,
    checkpoint_dir: Annotated[Path | None, Option(metavar="DIR", help="Default: ./checkpoints.")] = None,
    checkpoint_interval: Annotated[
        int, Option(metavar="HOURS", help="Broadcast hours between checkpoints.")
    ] = 1,
) -> None:
    """Write and voice a DJ's broadcast."""
    flags: dict[str, Any] = dict(locals())
    del flags["dry_run"]
    from skywave._broadcast.run import generation
    from skywave._broadcast.run.estimate import estimate
    from skywave._broadcast.run.request import Request
    from skywave._cli.console import ConsoleReporter
    from skywave._cli.rechecking import offer_rewrites
    from skywave._station.station import load_station
    from skywave._support.tasks import run_to_end

    request, station = Request(**flags), load_station(Path.cwd())
    if dry_run:
        print(run_to_end(estimate(station, request, ConsoleReporter())))
        return
    try:
        summary = run_to_end(generation.generate(station, request, ConsoleReporter()))
    except KeyboardInterrupt:
        print(f"\nStopped. {generation.how_to_resume(station.dj(dj).id, request)}", file=sys.stderr)
        raise
    print(summary)
    if summary.stopped:
        print(summary.stopped)
    elif not summary.audio_bytes:
        print(f"To voice it: skywave generate --dj {summary.dj} --resume --voice {station.settings.voice}")
    sys.stdout.flush()
    offer_rewrites(station, [station.dj(dj)], ConsoleReporter(), may_spend=budget is None)
