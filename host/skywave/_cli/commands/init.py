"""skywave init"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from skywave._station.settings.genres import GENRES


def register(app: typer.Typer) -> None:
    app.command()(init)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to make.")],
    empty: Annotated[bool, typer.Option("--empty", help="Leave out the bundled world.")] = False,
    genre: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"The pack for an empty station: {', '.join(GENRES)}."),
    ] = None,
) -> None:
    """Make a new station folder, ready to generate."""
    from skywave._station.creation import create_station

    station = create_station(folder, empty, genre)
    print(f"Made {station.settings.name} in {station.root} (time zone {station.settings.timezone}).")
    print(f"DJs: {'; '.join(f'{dj.id}, {dj.label}' for dj in station.djs)}")
    if sys.stdin.isatty() and sys.stdout.isatty():
        _offer_models(folder)
    first = "skywave lore add PATH, and: " if empty or genre else ""
    print(f'Next: cd "{folder}", then: {first}skywave generate --hours 2')


def _offer_models(folder: Path) -> None:
    from skywave._station.revising import revise_settings
    from skywave._writing.models.offers import Offer, models_at_hand

    offers = [Offer("house", "free; built in, and repeats itself most"), *models_at_hand()]
    if len(offers) == 1:
        print("No running Ollama and no API key were found, so the built-in house writer will write.")
        return
    choices = {str(number): offer for number, offer in enumerate(offers, 1)}
    print("Who should write the scripts?")
    for number, offer in choices.items():
        print(f"  {number}. {offer.model} ({offer.why})")
    while (answer := typer.prompt("Number", default="1").strip()) not in choices:
        print(f"Type a number from 1 to {len(choices)}.")
    chosen = choices[answer]
    latitude = "close" if chosen.is_small else "free"
    revise_settings(folder, writer={"model": chosen.model, "api_base": chosen.api_base, "latitude": latitude})
    print(f"Saved {chosen.model} in station.toml.")
    if chosen.is_small:
        print('It is under 4B parameters, so it will keep close to its notes: latitude = "close".')
