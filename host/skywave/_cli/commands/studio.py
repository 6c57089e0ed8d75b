"""skywave studio"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    app.command()(studio)


def studio(
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="Default: 8740, or the next that is free.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets in phones and friends, who then need a link.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Also answer to this name, such as a proxy's.")
    ] = None,
    new_links: Annotated[bool, Option("--new-links", help="Make new links, and end the old ones.")] = False,
    icecast: Annotated[
        list[str] | None,
        Option(
            metavar="URL",
            help="Feed an Icecast server, with the password in SKYWAVE_ICECAST_PASSWORD. Repeatable.",
        ),
    ] = None,
) -> None:
    """See, hear and steer the station in a browser."""
    from skywave._cli.console import ConsoleReporter
    from skywave._station.station import load_station
    from skywave._studio.air.icecast import mounts_for
    from skywave._studio.server import Addresses, serve

    def announce(addresses: Addresses) -> None:
        print(f"The studio is open at {addresses.owner}")
        if addresses.guest:
            print(f"Friends can listen and watch at {addresses.guest}")
        print(f"Players such as VLC find the channels at {addresses.playlist}")
        print("Keep the first link to yourself. " * bool(addresses.guest) + "Ctrl-C closes it.", flush=True)

    station = load_station(Path.cwd())
    serve(
        station,
        announce,
        host=host,
        port=port,
        allowed_hosts=allow_host or (),
        new_links=new_links,
        open_browser=not no_open,
        mounts=[mount for url in icecast or () for mount in mounts_for(station, url)],
        reporter=ConsoleReporter(),
    )
