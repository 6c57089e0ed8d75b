"""skywave month"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from skywave._speech.engines import ENGINE_CHOICES


def register(app: typer.Typer) -> None:
    app.command()(month)


def month(
    target: Annotated[
        str | None,
        typer.Argument(help="A card's folder, a serial port or HOST[:PORT]. Default: the radio last used."),
    ] = None,
    dj: Annotated[
        list[str] | None, Option(metavar="ID", help="Repeatable. Default: all who are on air.")
    ] = None,
    ahead: Annotated[float, Option(metavar="DAYS", help="How far from now to stock.")] = 30,
    model: Annotated[str | None, Option(metavar="NAME", help="A litellm name, or house.")] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    voice: Annotated[str | None, Option(metavar=ENGINE_CHOICES, help="Default: the station's.")] = None,
    budget: Annotated[float | None, Option(metavar="USD", help="The most to spend on each DJ.")] = None,
    key: Annotated[str | None, Option(help="The radio's pairing key. Default: the stored one.")] = None,
    checkpoint_dir: Annotated[Path | None, Option(metavar="DIR", help="Default: ./checkpoints.")] = None,
) -> None:
    """Stock 30 days ahead, clear old audio, and sync. Safe to run nightly."""
    from skywave._broadcast.month import stock_and_sync
    from skywave._broadcast.run.request import Request
    from skywave._cli.console import ConsoleReporter
    from skywave._cli.rechecking import offer_rewrites
    from skywave._station.station import load_station

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    flags: dict[str, Any] = {"model": model, "api_base": api_base, "voice": voice}
    # Now, and not hours later, when whoever started it may have gone.
    offer_rewrites(station, station.djs, reporter, may_spend=budget is None and not model)
    request = Request(ahead=ahead, budget=budget, checkpoint_dir=checkpoint_dir, **flags)
    tell = partial(print, flush=True)
    if not stock_and_sync(station, request, target, reporter, tell, djs=dj or (), key=key):
        reporter.warn("No radio is paired yet and no target was named, so nothing was synced.")
        print("To send the broadcast: skywave sync TARGET. To stock and send in one go: skywave month TARGET")
        print("TARGET is the card's folder (E:), a serial port (COM10, /dev/ttyUSB0), or skywave.local.")
