"""skywave radio"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from datetime import tzinfo

    from skywave._radio.control import RemoteControl

To = Annotated[
    str | None,
    typer.Option(
        "--to", metavar="TARGET", help="A serial port or HOST[:PORT]. Default: the radio last used."
    ),
]
Key = Annotated[
    str | None, typer.Option("--key", help="The pairing key. Default: SKYWAVE_KEY, or the stored one.")
]
Json = Annotated[bool, typer.Option("--json", help="Print the radio's status as one JSON line.")]


def register(app: typer.Typer) -> None:
    radio = typer.Typer(help="Remote control of a radio.", no_args_is_help=True, rich_markup_mode=None)
    for command in (status, volume, tune, sleep, alarm, light, tone):
        radio.command()(command)
    app.add_typer(radio, name="radio")


def status(to: To = None, key: Key = None, as_json: Json = False) -> None:
    """Show what is on, the clock, the card, memory and the log."""
    _run(to, key, as_json, lambda remote: None)


def volume(
    percent: Annotated[int | None, typer.Argument(min=0, max=100, help="0 to 100.")] = None,
    to: To = None,
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Show or set the volume."""
    _run(to, key, as_json, lambda remote: None if percent is None else remote.set_volume(percent), "Volume")


def tune(
    dj: Annotated[str | None, typer.Argument(help="A DJ's id. Default: the next channel.")] = None,
    to: To = None,
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Change the channel."""
    _run(to, key, as_json, lambda remote: remote.tune(dj), "Tuned to")


def sleep(
    minutes: Annotated[
        str, typer.Argument(help="Minutes from now, 0 for at once, or off to wake it.")
    ] = "30",
    to: To = None,
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Fade out and fall silent until the button or the alarm."""
    from skywave.errors import InputError

    try:
        wait = None if minutes.lower() == "off" else float(minutes)
    except ValueError:
        raise InputError(f'"{minutes}" is not a number of minutes.', "Write it like 30, or off.") from None
    _run(to, key, as_json, lambda remote: remote.sleep(wait), "On air", "Sleep")


def alarm(
    time: Annotated[
        str | None, typer.Argument(help="Such as 07:30, in the station's time zone; or off.")
    ] = None,
    to: To = None,
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Show or set the daily time at which a sleeping radio wakes."""

    def act(remote: "RemoteControl") -> None:
        if time:
            remote.set_alarm(None if time.lower() == "off" else time, _zone())

    _run(to, key, as_json, act, "Alarm", "Clock")


def light(
    state: Annotated[str, typer.Argument(metavar="on|off")],
    to: To = None,
    key: Key = None,
    as_json: Json = False,
) -> None:
    """Turn the status light on or off."""
    from skywave.errors import InputError

    if state.lower() not in ("on", "off"):
        raise InputError(f'The light cannot be "{state}".', "Choose on or off.")
    _run(to, key, as_json, lambda remote: remote.set_light(state.lower() == "on"), "Light")


def tone(to: To = None, key: Key = None, as_json: Json = False) -> None:
    """Play two pure tones. If the second is harsh, the samples are swapped."""
    _run(to, key, as_json, lambda remote: remote.play_tone(), "Volume")


def _zone() -> "tzinfo":
    """The station's, or outside a station folder the computer's."""
    from pathlib import Path

    import tzlocal

    from skywave._station.station import SETTINGS_FILE, load_station
    from skywave._support.files import find_child

    in_station = find_child(Path.cwd(), SETTINGS_FILE).is_file()
    return load_station(Path.cwd()).zone if in_station else tzlocal.get_localzone()


def _run(
    to: str | None, key: str | None, as_json: bool, act: "Callable[[RemoteControl], None]", *rows: str
) -> None:
    from dataclasses import asdict

    from skywave._cli.console import print_json_line
    from skywave._radio.control import RemoteControl
    from skywave._radio.summary import describe_status
    from skywave._radio.targets import open_session
    from skywave._radio.transport.keys import default_radio

    with open_session(to or default_radio(), key) as session:
        remote = RemoteControl(session)
        act(remote)
        found = remote.status()
    if as_json:
        print_json_line(asdict(found))
    else:
        lines = describe_status(found, _zone()).splitlines()
        print("\n".join(line for line in lines if line.startswith(rows or "")))
