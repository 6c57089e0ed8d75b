"""skywave sync"""

import sys
from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(sync)


def sync(
    target: Annotated[
        str,
        typer.Argument(help="The card's folder (E:), a serial port (COM10, /dev/ttyUSB0), or HOST[:PORT]."),
    ],
    key: Annotated[
        str | None, typer.Option(help="The radio's pairing key. Default: SKYWAVE_KEY, or the stored one.")
    ] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Rehash every file on the card.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Remove other stations' channels without asking.")
    ] = False,
) -> None:
    """Put the broadcast on the radio's card."""
    from skywave._broadcast.delivery import deliver
    from skywave._cli.console import ConsoleReporter
    from skywave._cli.rechecking import offer_rewrites
    from skywave._radio.summary import describe_sync
    from skywave._station.station import load_station

    def confirm(question: str) -> bool:
        return yes or (sys.stdin.isatty() and typer.confirm(question, err=True))

    reporter = ConsoleReporter()
    station = load_station(Path.cwd())
    offer_rewrites(station, station.djs, reporter)
    result = deliver(station, target, key=key, verify=verify, confirm=confirm, reporter=reporter)
    print(describe_sync(result, station.zone))
