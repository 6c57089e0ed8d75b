"""From power-on to the loop, with the watchdog and the ways round it."""

import gc
import os
import time

import machine
import micropython

from _skyradio.radio import Radio
from _skyradio.recovery import Recovery
from _skyradio.requests import Requests
from _skyradio.serial_link import SerialLink
from _skyradio.settings import Settings
from _skyradio.wifi_link import WifiLink

# Counting a large card's free space can take a third of this.
_WATCHDOG_MS = 30_000
_REPL_MS = 600_000


def load_settings() -> Settings:
    return Settings("esp32s3" if "ESP32S3" in os.uname().machine.replace("-", "") else "esp32")


def switch_on(settings: Settings) -> Radio:
    """The sound starts before the links do."""
    _hold_quiet(settings)
    machine.freq(240_000_000)
    # Collecting often packs what stays at the bottom of the heap, and leaves the rest in one piece.
    gc.collect()
    gc.threshold(4096)
    radio = Radio(settings, Recovery())
    radio.requests = requests = Requests(radio)
    radio.player.pump()
    radio.links.append(SerialLink(radio, requests))
    if settings.wifi_name:
        try:
            radio.wifi = WifiLink(radio, requests)
            radio.links.append(radio.wifi)
        except (OSError, RuntimeError, ValueError) as error:
            radio.memory.log("Wi-Fi did not start: " + repr(error))
    return radio


def _hold_quiet(settings: Settings) -> None:
    """Floating pins make the amplifier crackle."""
    for name in ("i2s_bclk", "i2s_lrc", "i2s_din"):
        machine.Pin(settings.pins[name], machine.Pin.OUT, value=0)


def _wants_maintenance(settings: Settings) -> bool:
    """The button is held for the first two seconds."""
    pin = settings.pins["button"]
    if pin is None or machine.reset_cause() != machine.PWRON_RESET:
        return False
    button = machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_UP)
    for _ in range(20):
        if button.value():
            return False
        time.sleep_ms(100)
    return True


def start() -> None:
    settings = load_settings()
    if _wants_maintenance(settings):
        _hold_quiet(settings)
        print("Skywave maintenance boot: reset to play.")
        return
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    radio = switch_on(settings)
    while not radio.leaving:
        try:
            radio.turn()
            watchdog.feed()
        except Exception as error:
            radio.crashed(error)
    # The watchdog cannot be stopped, but it can be given longer.
    machine.WDT(timeout=_REPL_MS)
    radio.shut_down()
    micropython.kbd_intr(3)
    print("Skywave has stopped, and restarts in ten minutes.")
