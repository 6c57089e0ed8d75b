"""skywave init"""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(init)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    empty: Annotated[bool, typer.Option("--empty", help="Leave out the bundled world.")] = False,
) -> None:
    """Make a new station folder, ready to generate."""
    from skywave._station.creation import create_station

    station = create_station(folder, empty)
    print(f"Made {station.settings.name} in {station.root} (time zone {station.settings.timezone}).")
    print(f"DJs: {'; '.join(f'{dj.id}, {dj.label}' for dj in station.djs)}")
    print(f'Next: cd "{folder}", then: skywave generate --hours 2')
