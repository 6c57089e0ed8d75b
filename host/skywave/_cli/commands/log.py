"""skywave log"""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    app.command()(log)


def log(
    dj: Annotated[str | None, Option(metavar="ID", help="Only this DJ. Default: all.")] = None,
    day: Annotated[str | None, Option(metavar="DATE", help="Only this day, such as 2027-01-04.")] = None,
    as_json: Annotated[bool, Option("--json", help="One JSON object a line.")] = False,
) -> None:
    """Print the scripts in air order."""
    import heapq
    import textwrap

    from skywave._broadcast.log import read_log
    from skywave._cli.console import print_json_line
    from skywave._station.station import load_station
    from skywave._station.times import day_span

    station = load_station(Path.cwd())
    span = day_span(day, station.zone) if day else ()
    logs = [read_log(station, each.id, *span) for each in ([station.dj(dj)] if dj else station.djs)]
    entry = None
    for entry in heapq.merge(*logs, key=lambda entry: entry.at.timestamp()):
        if as_json:
            print_json_line({**entry.model_dump(mode="json"), "at": entry.at.isoformat()})
        else:
            print(f"{entry.at:%a %Y-%m-%d %H:%M}  {entry.dj}  {entry.kind}  ({entry.writer})")
            print(textwrap.fill(entry.text, 100, initial_indent="    ", subsequent_indent="    "), end="\n\n")
    if entry is None:
        print("No scripts there yet. Write some with: skywave generate", file=sys.stderr)
