"""skywave listen"""

from pathlib import Path
from typing import Annotated

import typer

SITTING_SECONDS = 6 * 3600


def register(app: typer.Typer) -> None:
    app.command()(listen)


def listen(
    card: Annotated[
        str | None, typer.Option(metavar="DIR", help="The card to play. Default: this station's broadcast.")
    ] = None,
    at: Annotated[
        str | None,
        typer.Option(metavar="ISO", help="When to switch on. Default: now, or else the broadcast's start."),
    ] = None,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help="How long. Default: until Ctrl-C, or 60 with --out.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.wav", help="Record, as fast as it can, instead of playing.")
    ] = None,
    dj: Annotated[str | None, typer.Option(metavar="ID", help="The channel. Default: the first.")] = None,
) -> None:
    """Hear a card, played by the real firmware on a simulated board."""
    import tempfile

    from skywave._cli.console import ConsoleReporter
    from skywave._radio.simulator.listening import listen
    from skywave._radio.targets import folder_of

    with tempfile.TemporaryDirectory(prefix="skywave-card-") as scratch:
        moment = at if card else _fill_card(scratch, at, seconds, dj)
        heard = listen(folder_of(card or scratch), moment, seconds, out, dj=dj, reporter=ConsoleReporter())
    if out:
        print(f"Wrote {heard.seconds:g} seconds to {out}, played by the firmware on {heard.interpreter}.")


def _fill_card(folder: str, at: str | None, seconds: float | None, dj: str | None) -> float:
    """Make a card of the station's own broadcast, and say when to switch on."""
    import time

    from skywave._broadcast.delivery import around_damage
    from skywave._cli.console import ConsoleReporter
    from skywave._radio.sync.excerpt import default_moment, excerpt
    from skywave._radio.sync.sync import sync
    from skywave._records.programme import Programme
    from skywave._station.station import SETTINGS_FILE, load_station
    from skywave._station.times import parse_time
    from skywave._support.files import find_child
    from skywave.errors import InputError

    if not find_child(Path.cwd(), SETTINGS_FILE).is_file():
        raise InputError("This is not a station folder.", "Change to one, or name a card with --card DIR.")
    station, reporter = load_station(Path.cwd()), ConsoleReporter()

    def send(programme: Programme) -> float:
        moment = parse_time(at, station.zone) if at else default_moment(programme, dj, int(time.time()))
        sync(excerpt(programme, moment, seconds or SITTING_SECONDS), folder, reporter=reporter, now=moment)
        return moment

    return around_damage(station, send, reporter)
