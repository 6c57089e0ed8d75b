"""skywave world"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Look into the station's world, and add to it.", no_args_is_help=True)
    group.command()(cast)
    group.command()(draft)
    app.add_typer(group, name="world")


def cast(
    dj: Annotated[str | None, Option("--dj", metavar="ID", help="Whose cast to list.")] = None,
    left_out: Annotated[bool, Option("--left-out", help="List the pages that are not cast.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """List who and what from the lore can appear in a DJ's stories, each with its role and the reason."""
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._lore.knowledge import open_knowledge
    from skywave._station.station import load_station
    from skywave._world.cast_list import cast_list, describe
    from skywave._world.setting import Setting

    station = load_station(Path.cwd())
    chosen = station.dj(dj)
    subjects = open_knowledge(station, chosen, ConsoleReporter()).subjects()
    entries = cast_list(Setting(station, chosen, subjects, 0).cast, subjects)
    if not as_json:
        print("\n".join(describe(entries, chosen, left_out=left_out)))
        return
    for entry in entries:
        if (entry.role is None) == left_out:
            print_json_line(entry.model_dump())


def draft(
    dj: Annotated[str | None, Option(metavar="ID", help="Whose year and region. Default: the first.")] = None,
    days: Annotated[
        float | None, Option(metavar="N", help="Add enough for this many days on air. Default: 14.")
    ] = None,
    table: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this table, such as news. Repeatable.")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A litellm name. Default: the station's.")
    ] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", help="Calls at a time. Default: 4; on Ollama, 1.")
    ] = None,
    budget: Annotated[float | None, Option(metavar="USD", help="Stop before this costs more.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Estimate calls, tokens and cost.")] = False,
) -> None:
    """Have a model write news, plots, sponsors and more from the lore."""
    from skywave._cli.console import ConsoleReporter
    from skywave._station.station import load_station
    from skywave._support.tasks import run_to_end
    from skywave._writing.room import drafting

    tables = tuple(sorted({name.strip().lower() for name in table or ()}))
    request = drafting.DraftRequest(
        dj=dj, days=days, tables=tables, model=model, api_base=api_base, jobs=jobs, budget=budget
    )
    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    if dry_run:
        print(run_to_end(drafting.estimate(station, request, reporter)))
        return
    try:
        summary = run_to_end(drafting.draft(station, request, reporter))
    except KeyboardInterrupt:
        print(f"\nStopped. {drafting.HOW_TO_RESUME}", file=sys.stderr)
        raise
    print(summary)
    if summary.stopped:
        print(summary.stopped)
    elif folders := sorted({f"{path.parent.name}/" for path in summary.tally.files}, reverse=True):
        print(f"Read the drafted-*.toml files in {' and '.join(folders)}, and change what you like.")
        print(f"Hours that are planned from now on air it: skywave generate --dj {summary.dj.id}")
    elif not summary.meter.calls:
        print("Nothing was left to draft: these tables are full, or the station does without them.")
