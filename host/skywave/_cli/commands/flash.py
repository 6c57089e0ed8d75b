"""skywave flash"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from skywave.errors import InputError, SkywaveError

PASSWORD_VARIABLE = "SKYWAVE_WIFI_PASSWORD"


def register(app: typer.Typer) -> None:
    app.command()(flash)


def flash(
    port: Annotated[
        str | None, typer.Option(help="Such as COM10 or /dev/ttyUSB0. Default: the one board plugged in.")
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Keep MicroPython, and every setting that is not given.")
    ] = False,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A MicroPython .bin file. Default: download it.")
    ] = None,
    wifi: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"A 2.4 GHz network. Its password is asked for, or is {PASSWORD_VARIABLE}."
        ),
    ] = None,
    no_wifi: Annotated[bool, typer.Option("--no-wifi", help="Turn Wi-Fi off, and forget it.")] = False,
    name: Annotated[str | None, typer.Option(help="The radio's name on Wi-Fi. Default: skywave.")] = None,
    pin: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=GPIO", help="Such as sd_cs=4, knob=39 or button=none. Repeat it."),
    ] = None,
    max_volume: Annotated[
        int | None, typer.Option(min=1, max=100, help="How loud full volume is, in percent.")
    ] = None,
    swap_samples: Annotated[
        bool | None,
        typer.Option(
            help="Try the other if the high test tone is harsh. Default: by chip.", show_default=False
        ),
    ] = None,
    ntp_host: Annotated[str | None, typer.Option(help="A time server. Default: pool.ntp.org.")] = None,
    new_key: Annotated[
        bool, typer.Option("--new-key", help="With --update: change the pairing key.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Erase without asking.")] = False,
) -> None:
    """Turn a blank board into a radio, or update one."""
    from skywave._cli.console import ConsoleReporter
    from skywave._radio.flashing.board_settings import Changes
    from skywave._radio.flashing.pins import parse_pins
    from skywave._radio.flashing.port_finder import Cable, choose_port
    from skywave._radio.flashing.procedure import install_radio, write_micropython
    from skywave._radio.targets import kind_of
    from skywave._radio.transport import keys

    def confirm(question: str) -> bool:
        return yes or (sys.stdin.isatty() and typer.confirm(question, err=True))

    if update and image:
        raise InputError("--update keeps the board's MicroPython.", "Leave out --update or --image.")
    if wifi and no_wifi:
        raise InputError("--wifi and --no-wifi contradict each other.", "Leave one out.")
    if port is not None and kind_of(port) != "serial":
        raise InputError(f"{port} is not a serial port.", "Flashing needs USB: COM10 or /dev/ttyUSB0, say.")
    pins = parse_pins(pin or [])
    cable = Cable(port or choose_port())
    if no_wifi:
        wifi = ""
    elif wifi is None and not (update or yes) and sys.stdin.isatty():
        wifi = typer.prompt("Wi-Fi network (2.4 GHz; Enter for none)", "", show_default=False, err=True)
    changes = Changes(
        pins=pins,
        hostname=name and name.lower().removesuffix(".local"),
        wifi_name=wifi,
        wifi_password=wifi and _password(wifi),
        max_volume=max_volume,
        swap_samples=swap_samples,
        ntp_host=ntp_host,
        key=keys.new_key() if new_key else None,
    )
    reporter = ConsoleReporter()
    if not update:
        write_micropython(cable, image, changes, confirm, reporter)
    checks = install_radio(cable, changes, confirm, reporter)
    for check in checks:
        verdict = "FAILED" if check.advice else "ok"
        print(f"{verdict:8}{check.name + ':':8}{check.finding} {check.advice}".rstrip())
    if failed := [check.name for check in checks if check.advice]:
        raise SkywaveError(
            f"The radio is installed, but its self-test failed: {', '.join(failed)}.",
            "To test it again, with nothing erased: skywave flash --update",
        )
    print(f"The radio is ready. Fill its card from a station folder: skywave sync {cable.port}")


def _password(network: str) -> str:
    """There is no option for it, since other users can see a program's arguments."""
    if PASSWORD_VARIABLE in os.environ:
        return os.environ.pop(PASSWORD_VARIABLE)
    if not sys.stdin.isatty():
        raise InputError(
            f"The password of {network} is needed.",
            f"Run this in a terminal, or set {PASSWORD_VARIABLE} (empty for an open network).",
        )
    question = f"Password of {network} (not shown; Enter for none)"
    return str(typer.prompt(question, "", hide_input=True, show_default=False, err=True))
