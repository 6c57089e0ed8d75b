"""Giving the board up to the REPL."""

import machine
import micropython

from _skyradio.card import NO_NAME
from _skyradio.radio import Radio

_REPL_MS = 600_000


def shut_down(radio: Radio) -> None:
    # The watchdog cannot be stopped, but it can be given longer.
    machine.WDT(timeout=_REPL_MS)
    radio.requests.end_transfer()
    radio.player.drop()
    radio.speaker.close()
    radio.storage.release()
    radio.recovery.playing = NO_NAME
    radio.recovery.save()
    radio.save()
    micropython.kbd_intr(3)
    print("Skywave has stopped, and restarts in ten minutes.")
