"""skywave export"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    dj: Annotated[
        str | None, typer.Option(metavar="ID", help="The channel. Default: the first with sound.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--start", "--at", metavar="ISO", help="Where to begin. Default: the first voiced hour."
        ),
    ] = None,
    hours: Annotated[float | None, typer.Option(metavar="N", help="How long. Default: one hour.")] = None,
    minutes: Annotated[float | None, typer.Option(metavar="N", help="How long, in minutes.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.mp3", help="Default: named after the DJ and the time.")
    ] = None,
    aircheck: Annotated[
        bool, typer.Option("--aircheck", help="Keep all the talk, and a few seconds of each song.")
    ] = False,
) -> None:
    """Write a stretch of the broadcast as an MP3, with a transcript beside it."""
    from skywave._audio.export import export_aircheck, export_stretch, voiced_stretch
    from skywave._broadcast.log import read_log
    from skywave._broadcast.programme import load_programme
    from skywave._cli.console import ConsoleReporter
    from skywave._records.programme import Channel
    from skywave._station.station import load_station
    from skywave._station.times import parse_time
    from skywave.errors import InputError

    if out and (out.suffix.lower() != ".mp3" or out.is_dir()):
        raise InputError(f"{out} is not the name of an MP3 file.", "Give one like: --out morning.mp3")
    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    host = station.dj(dj)
    moment = parse_time(start, station.zone) if start else None
    seconds = 3600 if hours is None and minutes is None else 3600 * (hours or 0) + 60 * (minutes or 0)
    voiced = load_programme(station, reporter).channels
    host = host if dj else station.dj(voiced[0].id)
    channels = (channel for channel in voiced if channel.id == host.id)
    channel = next(channels, Channel(id=host.id, name=host.name, hours=(), music=()))
    stretch = voiced_stretch(station, channel, moment, seconds)
    if stretch.seconds < seconds:
        reporter.note(f"The voiced broadcast ends {stretch.seconds / 60:.0f} min in, and so does the export.")
    path = out or Path(
        f"{host.id}-{station.local_time(stretch.start):%Y-%m-%d-%H%M}{'-aircheck' * aircheck}.mp3"
    )
    hours_heard = [layout.hour for layout in stretch.hours()]
    log = read_log(station, host.id, min(hours_heard), max(hours_heard) + 1)
    scripts = {(entry.hour, entry.slot): entry.text for entry in log}
    exported = (export_aircheck if aircheck else export_stretch)(station, stretch, scripts, path, reporter)
    size = f"{round(exported.seconds / 60, 1):g} min, {path.stat().st_size / 1e6:.1f} MB"
    print(f"Wrote {path} ({size}) and {exported.transcript}.")
