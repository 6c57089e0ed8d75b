"""skywave dj"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from skywave._speech.engines import ENGINE_CHOICES

if TYPE_CHECKING:
    from skywave._station.dj import DjFile
    from skywave._station.station import Station


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Make and rename DJs, and choose their voices.", no_args_is_help=True)
    group.command()(new)
    group.command("import")(import_card)
    group.command()(audition)
    group.command()(rename)
    app.add_typer(group, name="dj")


def new(
    name: Annotated[str | None, Argument(metavar="NAME", help="Default: the article's title.")] = None,
    article: Annotated[str | None, Option(metavar="TITLE", help="Draft the DJ from this lore page.")] = None,
    year: Annotated[str | None, Option(metavar="N", help='The DJ\'s year, such as 2140 or "32 BE".')] = None,
    region: Annotated[str | None, Option(metavar="NAME", help="The DJ's region.")] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A litellm name. Default: the station's.")
    ] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
) -> None:
    """Write a commented DJ file to edit."""
    from skywave._cli.console import ConsoleReporter
    from skywave._djs.files import checked, new_dj_path, read_year
    from skywave._djs.from_lore import draft, find_article, settings_from
    from skywave._station.station import load_station
    from skywave._writing.models.client import ModelClient
    from skywave._writing.models.routes import chosen_route
    from skywave.errors import InputError

    if not name and not article:
        raise InputError("The DJ needs a name.", 'Try: skywave dj new "Sam Reed", or --article TITLE')
    if model and not article:
        raise InputError("A model drafts a DJ from an article, and none is named.", "Add --article TITLE.")
    station, reporter = load_station(Path.cwd()), ConsoleReporter()
    when = None if year is None else read_year(year, station.calendar, "--year")
    passages = find_article(station, article, when, reporter) if article else ()
    flags = {"name": name, "year": when, "region": region}
    given = {key: value for key, value in flags.items() if value not in (None, "")}
    dj = checked({**(settings_from(passages) if passages else {}), **given}, "The new DJ")
    path = new_dj_path(station, dj.name)
    if passages and (route := chosen_route(station.settings.writer, model, api_base)):
        reporter.note(f"Drafting {dj.name} with {route.model}")
        dj = draft(
            dj, passages, ModelClient(route, station.settings.writer, reporter), reporter, station.calendar
        )
    elif passages:
        reporter.note(
            "With no model, the character is the article's opening. Add --model to have one drafted."
        )
    _save(station, path, dj)


def import_card(card: Annotated[Path, Argument(metavar="FILE", help="A card, as JSON or PNG.")]) -> None:
    """Make a DJ from a character card: Skywave's own, or SillyTavern's with its lorebook."""
    from skywave._cli.console import ConsoleReporter
    from skywave._djs.card import open_card
    from skywave._djs.importing import path_for, save_lorebook
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    opened = open_card(card, ConsoleReporter(), station.calendar)
    path = path_for(station, opened)
    if opened.lorebook:
        book = save_lorebook(station, opened, path.stem)
        print(f"Wrote {book.relative_to(station.root)}: the card's lorebook, now part of the station's lore.")
    _save(station, path, opened.dj)


def rename(
    old: Annotated[str, Argument(metavar="OLD", help="The id that the broadcast has now.")],
    new: Annotated[str, Argument(metavar="NEW", help="The new id, which is also the file's name.")],
) -> None:
    """Change a DJ's id and keep the broadcast. It also finishes a rename of the file by hand."""
    from skywave._broadcast.changes.renaming import rename_dj
    from skywave._cli.console import ConsoleReporter
    from skywave._language.numbers import counted

    dj_id, scripts = rename_dj(Path.cwd(), old, new, ConsoleReporter())
    print(f"The DJ is now {dj_id}, in djs/{dj_id}.toml, with {counted(scripts, 'script')}.")
    print("The next sync renames the channel on the radio.")


def _save(station: "Station", path: Path, settings: "DjFile") -> None:
    from skywave._djs.casting import with_own_voice
    from skywave._djs.climate import climate_note
    from skywave._djs.files import write_dj
    from skywave._station.station import load_station

    write_dj(path, with_own_voice(settings, station), station.calendar)
    dj = load_station(station.root).dj(path.stem)
    print(f"Wrote {path.relative_to(station.root)}: {dj.label}. Read it over and make it your own.")
    if unset := [key for key in ("year", "region") if getattr(dj, key) is None]:
        print(f"Give it a {' and a '.join(unset)}, or all of your lore is told as here and now.")
    if (first := station.dj()).id != dj.id:
        print(f'Without --dj, commands take {first.name}. To change that: djs = ["{dj.id}"] in station.toml.')
    print(climate_note(station, dj))
    print(f"Next: skywave dj audition --dj {dj.id}, then: skywave generate --dj {dj.id} --hours 2")


def audition(
    voices: Annotated[
        list[str] | None,
        Argument(
            metavar="[VOICE]...", help="Voice names, or .onnx files in the station. Default: a selection."
        ),
    ] = None,
    dj: Annotated[str | None, Option(metavar="ID", help="Default: the first.")] = None,
    voice: Annotated[str | None, Option(metavar=ENGINE_CHOICES, help="Default: the station's.")] = None,
    pace: Annotated[list[float] | None, Option(metavar="N", help="0.5 to 2. Repeat it to compare.")] = None,
    text: Annotated[str | None, Option(metavar="SCRIPT", help="What to say. Default: a greeting.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Only save the WAV files, here.")] = None,
) -> None:
    """Play one script in several voices."""
    from skywave._cli.console import ConsoleReporter
    from skywave._djs.audition import Audition
    from skywave._station.station import load_station

    station = load_station(Path.cwd())
    session = Audition(station, station.dj(dj), voice, text, ConsoleReporter())
    for line in session.hear(voices or (), pace or (), out):
        print(line, flush=True)
