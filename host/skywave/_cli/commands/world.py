"""skywave world"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    world_group(app).command()(cast)


def world_group(app: typer.Typer) -> typer.Typer:
    """Made by whichever of its commands is registered first."""
    for group in app.registered_groups:
        if group.name == "world" and group.typer_instance:
            return group.typer_instance
    made = typer.Typer(help="Look into the station's world, and add to it.", no_args_is_help=True)
    app.add_typer(made, name="world")
    return made


def cast(
    dj: Annotated[str | None, typer.Option("--dj", metavar="ID", help="Whose cast to list.")] = None,
    left_out: Annotated[bool, typer.Option("--left-out", help="List the pages that are not cast.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON Lines.")] = False,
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
