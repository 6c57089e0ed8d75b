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
    from skywave._broadcast.changes.messages import add_message, next_step
    from skywave._cli.console import ConsoleReporter
    from skywave._station.station import load_station

    bookings = add_message(load_station(Path.cwd()), text, at, dj, ConsoleReporter())
    for booking in bookings:
        print(booking.outlook)
    if step := next_step(bookings):
        print(step)
