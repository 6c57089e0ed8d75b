"""skywave message"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    app.command()(message)


def message(
    text: Annotated[str, typer.Argument(help="What the DJ reads, word for word.")],
    at: Annotated[
        str | None, Option(metavar="ISO", help="Read at the first break from then. Default: now.")
    ] = None,
    dj: Annotated[str | None, Option(metavar="ID", help="Only this DJ. Default: all who are on air.")] = None,
) -> None:
    """Have the DJ read your message on air."""
    from skywave._broadcast.changes import add_message
    from skywave._station.station import load_station

    for dj_id, when in add_message(load_station(Path.cwd()), text, at, dj).items():
        print(
            f"{dj_id} reads it "
            + (f"at the {when:%Y-%m-%d %H:%M} break." if when else "once that hour is generated.")
        )
    print("The next sync takes it to the radio.")
