"""skywave lore"""

from pathlib import Path
from typing import Annotated

import typer

DjOption = Annotated[str | None, typer.Option("--dj", metavar="ID", help="Apply this DJ's knowledge.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Add to the station's lore, and look into it.", no_args_is_help=True)
    for command in (add, search):
        group.command()(command)
    app.add_typer(group, name="lore")


def add(paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files or folders.")]) -> None:
    """Read Markdown and text files into the lore."""
    from skywave._cli.console import ConsoleReporter
    from skywave._lore.index import open_index
    from skywave._lore.ingest import add_paths
    from skywave._station.station import load_station

    with open_index(load_station(Path.cwd()), ConsoleReporter()) as index:
        print(f"Added {add_paths(index, paths)} passages.")


def search(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="A question or a few words.")],
    dj: DjOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many passages to show.")] = 5,
    as_json: JsonOption = False,
) -> None:
    """Show the passages nearest in meaning to a query."""
    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._lore.knowledge import open_knowledge
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    reporter = ConsoleReporter()
    (passages,) = open_knowledge(station, station.dj(dj) if dj else None, reporter).search([query], limit)
    if not passages:
        reporter.note("There is no lore to search. Add some with: skywave lore add PATH")
    for passage in passages:
        if as_json:
            print_json_line(passage.model_dump())
        else:
            details = (passage.kind, passage.year, passage.region, passage.hearsay and "hearsay")
            print(f"{passage.title} ({', '.join(str(each) for each in details if each)})\n  {passage.text}\n")
