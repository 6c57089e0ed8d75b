"""skywave doctor"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    model: Annotated[
        str | None, Option(metavar="NAME", help="Try this model. Default: the station's.")
    ] = None,
    api_base: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    port: Annotated[str | None, Option(help="Try this serial port. Default: any board on USB.")] = None,
) -> None:
    """Check the model, voices, lore, music, ports and disk, and say how to fix each."""
    from skywave._cli.console import ConsoleReporter
    from skywave._doctor.examination import examine

    is_sound = True
    for finding in examine(Path.cwd(), model, api_base, ConsoleReporter(), port):
        is_sound &= finding.level != "fault"
        print(f"{finding.level.replace('fault', 'FAULT'):6}{finding.subject:9}{finding.text}", flush=True)
        if finding.fix:
            print(f"{'':15}{finding.fix}")
    raise typer.Exit(0 if is_sound else 1)
