"""skywave month"""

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
    from skywave._broadcast.delivery import deliver
    from skywave._broadcast.pruning import prune_old_audio
    from skywave._broadcast.run.generation import generate
    from skywave._broadcast.run.nightly import djs_to_stock
    from skywave._broadcast.run.request import Request
    from skywave._cli.console import ConsoleReporter
    from skywave._cli.rechecking import offer_rewrites
    from skywave._radio.summary import describe_sync
    from skywave._radio.transport.keys import last_radio
    from skywave._station.station import load_station
    from skywave._support.bill import Bill
    from skywave._support.tasks import run_to_end
    from skywave.errors import InputError, SkywaveError

    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    flags: dict[str, Any] = {"model": model, "api_base": api_base, "voice": voice}
    # Now, and not hours later, when whoever started it may have gone.
    offer_rewrites(station, station.djs, reporter, may_spend=budget is None and not model)
    failure = None
    # The sync voices whatever has changed, out of what is left of each DJ's budget.
    bills = {each.id: Bill(budget) for each in station.djs}
    for each in [station.dj(name) for name in dj or ()] or djs_to_stock(station, checkpoint_dir):
        request = Request(dj=each.id, ahead=ahead, budget=budget, checkpoint_dir=checkpoint_dir, **flags)
        try:
            summary = run_to_end(generate(station, request, reporter))
        except InputError:
            raise
        except SkywaveError as error:  # The radio should still get the hours that were finished.
            reporter.warn(str(error) if failure else error.cause)
            failure = failure or error
            bills[each.id].cost = budget or 0  # How much it spent is not known.
        else:
            bills[each.id].cost = summary.cost or 0
            print(summary, summary.stopped or "", sep="\n", flush=True)
    if freed := prune_old_audio(station):
        print(f"Cleared {freed / 1e6:,.0f} MB of old audio from the cache.")
    try:
        if target := target or last_radio():
            result = deliver(station, target, key=key, reporter=reporter, bills=bills.__getitem__)
            print(describe_sync(result, station.zone))
        else:
            print(
                "No radio is paired yet, so nothing was synced. Name a card or a radio: skywave month TARGET"
            )
    except SkywaveError as error:
        if failure is None:
            raise
        if error.cause != failure.cause:
            reporter.warn(str(error))
    if failure:
        raise failure
