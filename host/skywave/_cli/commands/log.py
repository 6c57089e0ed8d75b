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
    links: Annotated[bool, Option("--links", help="Add what the DJ says between songs.")] = False,
) -> None:
    """Print the scripts in air order."""
    import heapq
    import textwrap

    from skywave._broadcast.log import log_warnings, read_log
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._station.station import load_station
    from skywave._station.times import day_span
    from skywave._store.ledger import END_OF_TIME

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    start, end = day_span(day, station.zone) if day else (0, END_OF_TIME)
    for warning in log_warnings(station):
        reporter.warn(warning)
    djs = [station.dj(dj)] if dj else station.djs
    logs = [read_log(station, each.id, start, end, reporter) for each in djs]
    if links:
        from skywave._broadcast.link_log import read_links

        logs += [iter(read_links(station, each, start, end, reporter)) for each in djs]
    entry = None
    for entry in heapq.merge(*logs, key=lambda entry: entry.at.timestamp()):
        if as_json:
            print_json_line({**entry.model_dump(mode="json"), "at": entry.at.isoformat()})
        else:
            who = f"{entry.presenter} for {entry.dj}" if entry.presenter else entry.dj
            print(f"{entry.at:%a %Y-%m-%d %H:%M}  {who}  {entry.kind}  ({entry.writer})")
            turns = "\n".join(textwrap.fill(turn, 96) for turn in entry.text.splitlines())
            print(textwrap.indent(turns, "    "), end="\n\n")
    if entry is None:
        print("No scripts there yet. Write some with: skywave generate", file=sys.stderr)
