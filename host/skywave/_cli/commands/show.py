"""skywave show"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option


def register(app: typer.Typer) -> None:
    app.command()(show)


def show(
    preset: Annotated[
        str | None,
        Argument(metavar="PRESET", help="A preset, or a past show's id. With none, lists presets."),
    ] = None,
    rounds: Annotated[int | None, Option(metavar="N", help="Default: the preset's.")] = None,
    model: Annotated[
        list[str] | None, Option(metavar="NAME", help="One for all, or repeated for each speaker.")
    ] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The models' server.")] = None,
    topic: Annotated[str | None, Option(metavar="TEXT", help="Default: one of the preset's.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Settles the topic and the dice.")] = None,
    dj: Annotated[str | None, Option(metavar="ID", help="Whose lore the speakers share.")] = None,
    human: Annotated[list[str] | None, Option(metavar="SPEAKER", help="Take this seat yourself.")] = None,
    wait: Annotated[float, Option(metavar="SECONDS", help="How long a seat waits for you.")] = 120,
    budget: Annotated[float | None, Option(metavar="USD", min=0, help="Stop before it costs more.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the newest unfinished show.")] = False,
    view: Annotated[
        str | None, Option("--as", metavar="SPEAKER|all", help="See secrets and whispers as they do.")
    ] = None,
    export: Annotated[list[Path] | None, Option(metavar="FILE", help="Write a .md, .json or .mp3.")] = None,
    list_shows: Annotated[bool, Option("--list", help="List past and unfinished shows.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines.")] = False,
) -> None:
    """Record a talk show. While it runs, type /help for the controls."""
    from skywave._cli import show_files, show_session
    from skywave._shows.setup import ShowRequest
    from skywave._shows.shows import Shows
    from skywave._station.station import load_station
    from skywave._store.journal import Journal

    station = load_station(Path.cwd())
    show_files.check_names(export or [])
    request = ShowRequest(
        preset or "", rounds, topic, seed, dj, tuple(model or ()), api_base, tuple(human or ()), wait
    )
    with Journal.of(station) as journal:
        shows = Shows(station, journal)
        if list_shows:
            show_files.list_shows(shows, as_json)
        elif not preset and not resume:
            show_files.list_presets(station, as_json)
        else:
            session = show_session.Session(shows, request, resume, view, as_json)
            if session.is_live or not export:
                session.play(budget)
            for path in export or []:
                show_files.export(shows, session.show, session.viewer, path)
