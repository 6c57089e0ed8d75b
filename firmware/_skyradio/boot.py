"""From power-on to the loop, with the watchdog and the way round it."""

import os

import machine

from _skyradio.radio import Radio
from _skyradio.recovery import Recovery
from _skyradio.settings import Settings
from _skyradio.speaker import hold_quiet

WATCHDOG_MS = 30_000


def switch_on() -> Radio:
    settings = Settings("esp32s3" if "ESP32S3" in os.uname().machine.replace("-", "") else "esp32")
    hold_quiet(settings)
    machine.freq(240_000_000)
    return Radio(settings, Recovery())


def start() -> None:
    radio = switch_on()
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    while True:
        try:
            radio.turn()
            watchdog.feed()
        except Exception as error:
            radio.crashed(error)
