"""skywave listen"""

from datetime import UTC, datetime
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
    from skywave._radio.simulator.listening import DEFAULT_RECORDING_SECONDS, Heard, listen
    from skywave._radio.targets import folder_of

    def play(folder: str, moment: str | float | None, length: float | None) -> Heard:
        return listen(folder_of(folder), moment, length, out, dj=dj, reporter=ConsoleReporter())

    if card:
        heard = play(card, at, seconds)
    else:
        is_endless = seconds is None and not out
        start: str | datetime | None = at
        length = SITTING_SECONDS if is_endless else DEFAULT_RECORDING_SECONDS if seconds is None else seconds
        while True:
            with tempfile.TemporaryDirectory(prefix="skywave-card-") as scratch:
                heard = play(scratch, _fill_card(scratch, start, length, dj), length)
            if not is_endless:
                break
            start = datetime.fromtimestamp(heard.at + length, UTC)
    if out:
        print(f"Wrote {heard.seconds:g} seconds to {out}, played by the firmware on {heard.interpreter}.")


def _fill_card(folder: str, at: str | datetime | None, seconds: float, dj: str | None) -> float:
    """Make a card of the station's own broadcast, and say when to switch on."""
    import time

    from skywave._broadcast.delivery import around_damage
    from skywave._cli.console import ConsoleReporter
    from skywave._radio.simulator.listening import MAX_RECORDING_SECONDS
    from skywave._radio.sync.excerpt import default_moment, write_excerpt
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
        write_excerpt(programme, Path(folder), moment, min(seconds, MAX_RECORDING_SECONDS))
        return moment

    return around_damage(station, send, reporter)
