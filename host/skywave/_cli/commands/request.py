"""skywave request"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def register(app: typer.Typer) -> None:
    app.command()(request)


def request(
    song: Annotated[
        str | None, Argument(metavar="[SONG]", help="Some of its title or artist, or its id.")
    ] = None,
    recipient: Annotated[str | None, Option("--for", metavar="NAME", help="Who it is dedicated to.")] = None,
    at: Annotated[
        str | None, Option(metavar="ISO", help="Play at the first break from then. Default: now.")
    ] = None,
    dj: Annotated[str | None, Option(metavar="ID", help="Only this DJ. Default: all who are on air.")] = None,
    show_all: Annotated[bool, Option("--list", help="List the requests, by number.")] = False,
    remove: Annotated[int | None, Option(metavar="N", help="Take that request back.")] = None,
) -> None:
    """Have the DJ dedicate a song and play it."""
    from skywave._broadcast.changes.messages import next_step
    from skywave._broadcast.changes.requests import add_request, list_requests, remove_request
    from skywave._cli.console import ConsoleReporter
    from skywave._station.station import load_station
    from skywave.errors import InputError

    if (song is not None) + show_all + (remove is not None) != 1:
        raise InputError(
            "Give a song, or --list, or --remove.", 'For example: skywave request "night bus" --for Sam'
        )
    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    if song is not None:
        bookings = add_request(station, song, recipient, at, dj, reporter)
        print(f"{bookings[0].subject}.")
        print(*filter(None, (*(each.outlook for each in bookings), next_step(bookings))), sep="\n")
    elif remove is not None:
        print(f"Removed {remove_request(station, remove).subject}. A radio that has it needs a sync.")
    else:
        for _, booking in (requests := list_requests(station, dj)):
            print(f"{booking.message.id}. {booking.subject}\n   {booking.outlook}")
        if not requests:
            reporter.note("There are no requests.")
