"""`month`: stocks ahead, clears old audio, and syncs."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from skywave._broadcast.delivery import deliver
from skywave._broadcast.pruning import prune_old_audio
from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.nightly import djs_to_stock
from skywave._broadcast.run.request import Request
from skywave._radio.summary import describe_sync
from skywave._radio.targets import is_new_folder
from skywave._radio.transport.keys import last_radio
from skywave._station.station import Station
from skywave._support.bill import Bill
from skywave._support.progress import Reporter
from skywave._support.tasks import run_to_end
from skywave.errors import InputError, SkywaveError


def stock_and_sync(
    station: Station,
    request: Request,
    target: str | None,
    reporter: Reporter,
    tell: Callable[[str], None],
    *,
    djs: Sequence[str] = (),
    key: str | None = None,
    is_attended: bool = True,
) -> bool:
    """`request` is made of each DJ, and `tell` is given each result. False if it had no target."""
    failure = None
    # The sync voices whatever has changed, out of what is left of each DJ's budget.
    bills = {each.id: Bill(request.budget) for each in station.djs}
    for each in [station.dj(name) for name in djs] or djs_to_stock(station, request.checkpoint_dir):
        try:
            summary = run_to_end(generate(station, replace(request, dj=each.id), reporter))
        except InputError:
            raise
        except SkywaveError as error:  # The radio should still get the hours that were finished.
            reporter.warn(str(error) if failure else error.cause)
            failure = failure or error
            bills[each.id].cost = request.budget or 0  # How much it spent is not known.
        else:
            bills[each.id].cost = summary.cost or 0
            tell(f"{summary}\n{summary.stopped or ''}")
    if freed := prune_old_audio(station):
        tell(f"Cleared {freed / 1e6:,.0f} MB of old audio from the cache.")
    try:
        if target := target or last_radio():
            if not is_attended:
                check_target(target)
            result = deliver(station, target, key=key, reporter=reporter, bills=bills.__getitem__)
            tell(describe_sync(result, station.zone))
    except SkywaveError as error:
        if failure is None:
            raise
        if error.cause != failure.cause:
            reporter.warn(str(error))
    if failure:
        raise failure
    return bool(target)


def check_target(target: str | None) -> None:
    """With nobody watching, a card that is not in its reader must not become a new folder."""
    if target and is_new_folder(target, None):
        raise InputError(
            f"There is no folder or paired radio called {target}.",
            "Check the name, and that the card is in the reader.",
        )
