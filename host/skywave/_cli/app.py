"""The `skywave` program: finds its commands and turns errors into messages and exit statuses."""

import errno
import importlib
import io
import os
import pkgutil
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from skywave._cli import commands
from skywave._cli.terminal import HarmlessOutput, harmless
from skywave.errors import SkywaveError

INTERRUPTED = 130


def build_app() -> typer.Typer:
    # Plain help, because rendering it with rich takes longer than all the rest of start-up.
    app = typer.Typer(
        name="skywave",
        help="An AI radio station that lives in a real radio. Run commands in a station folder.",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"skywave {version('skywave')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version and exit.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A cp1252 console cannot show every name.
    try:
        with redirect_stdout(HarmlessOutput(sys.stdout)):
            build_app()()
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            _leave_at_once()
        raise
    except SkywaveError as error:
        _fail(error)
    except OSError as error:
        _fail(_explain(error))


def _leave_at_once() -> None:
    """All is saved by now. A normal exit would wait for libraries' threads and unload them, for seconds."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(INTERRUPTED)


def _explain(error: OSError) -> SkywaveError:
    place = f" ({error.filename})" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return SkywaveError(f"The disk is full{place}.", "Free some space and run it again; nothing is lost.")
    return SkywaveError(f"{error.strerror or error}{place}.", "Check the path and its permissions.")


def _fail(error: SkywaveError) -> None:
    if os.environ.get("SKYWAVE_DEBUG"):
        raise error
    print(harmless(f"Error: {error.cause}\n{error.fix}").rstrip(), file=sys.stderr)
    sys.exit(error.exit_status)
