"""skywave simulate"""

from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(simulate)


def simulate(
    card: Annotated[
        str | None, typer.Option(metavar="DIR", help="The folder that is its card. Default: a temporary one.")
    ] = None,
    key: Annotated[
        str | None, typer.Option(help="Its pairing key. Default: SKYWAVE_KEY, or a new one, stored for you.")
    ] = None,
    speakers: Annotated[bool, typer.Option("--speakers", help="Play it through the loudspeakers.")] = False,
) -> None:
    """Run a virtual radio that takes syncs and remote control, until Ctrl-C."""
    import contextlib
    import os
    import signal
    import sys
    import tempfile

    from skywave._cli.console import ConsoleReporter, print_json_line
    from skywave._radio.simulator.hardware import Hardware
    from skywave._radio.simulator.speakers import Speakers
    from skywave._radio.simulator.virtual_radio import VirtualRadio
    from skywave._radio.targets import folder_of
    from skywave._radio.transport import keys

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    given = (key or os.environ.get("SKYWAVE_KEY", "")).strip()
    key = given or keys.new_key()
    with contextlib.ExitStack() as stack:
        folder = folder_of(card or stack.enter_context(tempfile.TemporaryDirectory(prefix="skywave-card-")))
        folder.mkdir(parents=True, exist_ok=True)
        device = stack.enter_context(contextlib.closing(Speakers())) if speakers else None
        hear = (lambda samples: device.play(samples.tobytes())) if device else None
        radio = stack.enter_context(VirtualRadio(Hardware(folder=folder), key, hear=hear))
        if not given:
            keys.store_key(radio.address, key)
            keys.note_last(radio.address)
            stack.callback(keys.store_key, radio.address, None)
        print_json_line({"serial": radio.serial, "address": radio.address, "python": radio.interpreter.name})
        sys.stdout.flush()
        ConsoleReporter().note(
            f"The firmware is running on {radio.interpreter.name}, on a simulated board with its card in "
            f"{folder}.\nIn another terminal, try: skywave sync {radio.address}"
        )
        radio.wait()
