"""From power-on to the loop, with the watchdog and the ways round it."""

import machine

from _skyradio.clock import Clock
from _skyradio.controls import Controls
from _skyradio.cues import Chooser
from _skyradio.guide import Guide
from _skyradio.loading import unload
from _skyradio.memory import Memory
from _skyradio.player import Player
from _skyradio.radio import Radio
from _skyradio.recovery import Recovery
from _skyradio.requests import Requests
from _skyradio.serial_link import SerialLink
from _skyradio.speaker import Speaker
from _skyradio.storage import Storage
from _skyradio.timers import Timers
from _skyradio.wifi_link import WifiLink

# Counting a large card's free space can take a third of this.
_WATCHDOG_MS = 30_000


def switch_on() -> Radio:
    """Makes the radio, then frees the code that did: a board has one of each part."""
    from _skyradio.assembly import assemble

    radio = assemble()
    unload("assembly")
    for part in (
        Chooser, Clock, Controls, Guide, Memory, Player, Radio, Recovery, Requests, SerialLink,
        Speaker, Storage, Timers, WifiLink,
    ):  # fmt: skip
        del part.__init__
    return radio


def _wants_maintenance() -> bool:
    from _skyradio.assembly import button_is_held

    return button_is_held()


def start() -> None:
    if _wants_maintenance():
        return
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    radio = switch_on()
    while not radio.leaving:
        try:
            radio.turn()
            watchdog.feed()
        except Exception as error:
            radio.crashed(error)
    from _skyradio.leaving import shut_down

    shut_down(radio)
