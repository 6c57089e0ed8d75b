"""skywave demo"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from skywave._speech.engines import ENGINE_CHOICES

HOURS = 2


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The station to make or go on with.")] = Path(
        "demo"
    ),
    model: Annotated[
        str | None, Option(metavar="NAME", help="A litellm name. Default: the house writer.")
    ] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    voice: Annotated[str | None, Option(metavar=ENGINE_CHOICES, help="Default: piper.")] = None,
    checkpoint_dir: Annotated[Path | None, Option(metavar="DIR", help="Default: in the station.")] = None,
) -> None:
    """Make a station, generate a few hours, and hear the firmware play five minutes of highlights."""
    import sys
    from contextlib import suppress

    from skywave._broadcast.delivery import deliver
    from skywave._broadcast.run.generation import generate
    from skywave._broadcast.run.request import Request
    from skywave._broadcast.showcase import AIRCHECK_SECONDS, aircheck_card, showing_off
    from skywave._cli.console import ConsoleReporter
    from skywave._radio.simulator.listening import listen, speakers_available
    from skywave._station.creation import create_station
    from skywave._station.station import SETTINGS_FILE, load_station
    from skywave._support.tasks import run_to_end

    reporter = ConsoleReporter()
    checkpoint_dir = checkpoint_dir and checkpoint_dir.resolve()
    request = Request(hours=HOURS, model=model, api_base=api_base, voice=voice, checkpoint_dir=checkpoint_dir)
    station = load_station(folder) if (folder / SETTINGS_FILE).exists() else create_station(folder)
    on_show, request = showing_off(station, request, reporter)
    reporter.note(f"1/3 Writing and voicing {request.hours} hours of {station.settings.name} in {folder}")
    summary = run_to_end(generate(on_show, request, reporter))
    print(summary, flush=True)

    card, recording = folder / "card", folder / "demo.wav"
    reporter.note(f"2/3 Building a card in {card}")
    deliver(station, str(card.resolve()), confirm=lambda _: True, reporter=reporter)

    reporter.note("3/3 Switching the radio on")
    start, end = int(summary.start.timestamp()), int(summary.end.timestamp())
    with aircheck_card(station, start, end, recording, reporter) as highlights:
        listen(highlights, start, AIRCHECK_SECONDS, recording, reporter=reporter)
        if speakers_available():
            reporter.note("The same through the speakers; Ctrl-C skips it.")
            with suppress(KeyboardInterrupt):
                listen(highlights, start, AIRCHECK_SECONDS, reporter=reporter)
        else:
            reporter.note("No speakers were found here.")

    activate = (
        Path(sys.prefix, "Scripts", "activate") if sys.platform == "win32" else f". {sys.prefix}/bin/activate"
    )
    print(
        f"\nA {AIRCHECK_SECONDS // 60}-minute aircheck is in {recording}: the talk, with the songs cut short."
    )
    print("To try next:\n")
    if sys.prefix != sys.base_prefix:
        print(f"  {activate}")
    print(f'  cd "{folder}"')
    print("  skywave log --links            read the scripts")
    print("  skywave listen                 join whatever is on air")
    print("  skywave studio                 see and steer the station in a browser")
    print("  skywave generate --dj amos     a day from another DJ; --model NAME has a model write it")
    print("  skywave flash                  turn an ESP32 into the radio")
