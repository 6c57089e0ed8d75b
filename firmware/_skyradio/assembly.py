"""Makes the radio's parts, in the order that leaves most room. Loaded only at power-on."""

import gc
import os
import socket
import time

import esp32
import machine
import network

from _skyradio import wire
from _skyradio.memory import Memory
from _skyradio.radio import Radio
from _skyradio.recovery import Recovery
from _skyradio.requests import Requests
from _skyradio.serial_link import SerialLink
from _skyradio.settings import MEMORY_FILE, Settings, load_json, load_settings
from _skyradio.wifi_link import WifiLink

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# 640 ms of sound outlasts a card's longest stall, and 384 ms a usual one.
_LONGEST_RING, _SHORTEST_RING = 40 * 1024, 24 * 1024
# Of the RAM outside Python's heap. The manual has the sums.
_WIFI_DRIVER_RAM, _WIFI_RUNNING_RAM, _OTHER_RAM = 43_000, 19_000, 6000


def button_is_held() -> bool:
    """For the first two seconds after power-on."""
    pin = _quiet_start().pins["button"]
    if pin is None or machine.reset_cause() != machine.PWRON_RESET:
        return False
    button = machine.Pin(pin, machine.Pin.IN, machine.Pin.PULL_UP)
    for _ in range(20):
        if button.value():
            return False
        time.sleep_ms(100)
    print("Skywave maintenance boot: reset to play.")
    return True


def assemble() -> Radio:
    """Whatever erases flash, or must have its RAM first, comes before the sound."""
    machine.freq(240_000_000)
    settings = _quiet_start()
    memory = _recall()
    wlan, server, trouble = None, None, ""
    if settings.wifi_name:
        try:
            wlan = _join_wifi(settings)
            server = _listen() if settings.key else None
        except (OSError, RuntimeError, ValueError) as error:
            trouble = str(error)
    spare = _free_ram() - _OTHER_RAM - (_WIFI_RUNNING_RAM if wlan else 0)
    radio = Radio(settings, memory, Recovery(), max(_SHORTEST_RING, min(_LONGEST_RING, spare // 512 * 512)))
    radio.requests = requests = Requests(radio)
    radio.player.pump()
    radio.links.append(SerialLink(radio))
    if wlan:
        radio.wifi = WifiLink(radio, requests, wlan, server)
        radio.links.append(radio.wifi)
    if trouble:
        memory.log("Wi-Fi did not start: " + trouble)
        radio.wifi_trouble = wire.WIFI_NO_ROOM if "memory" in trouble.lower() else wire.WIFI_FAILED
    # Collecting often keeps what stays at the bottom of the heap, and leaves the rest in one piece.
    gc.threshold(2048)
    return radio


def _quiet_start() -> Settings:
    """Floating pins make the amplifier crackle."""
    settings = load_settings("esp32s3" if "ESP32S3" in os.uname().machine.replace("-", "") else "esp32")
    for name in ("i2s_bclk", "i2s_lrc", "i2s_din"):
        machine.Pin(settings.pins[name], machine.Pin.OUT, value=0)
    return settings


def _recall() -> Memory:
    memory = Memory()
    nvs = memory.nvs()
    nvs.load(load_json(MEMORY_FILE))
    nvs.save()  # Which takes a log that came from the file out of the heap.
    nvs.make_room()
    return memory


def _free_ram() -> int:
    return sum([region[1] for region in esp32.idf_heap_info(esp32.HEAP_DATA)])


def _join_wifi(settings: Settings) -> "Any":
    """The driver never gives its RAM back, so it is not started where it would leave none for the sound."""
    if _free_ram() < _WIFI_DRIVER_RAM + _WIFI_RUNNING_RAM + _OTHER_RAM + _SHORTEST_RING:
        raise OSError("too little memory")
    network.hostname(settings.hostname)  # Before connecting, or mDNS keeps the default.
    wlan = network.WLAN(network.WLAN.IF_STA)
    wlan.active(True)
    wlan.config(pm=wlan.PM_NONE)  # Dozing would delay every request.
    wlan.connect(settings.wifi_name, settings.wifi_password)
    return wlan


def _listen() -> "Any":
    server = socket.socket()
    server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    server.bind(("0.0.0.0", wire.PORT))
    server.listen(4)
    server.setblocking(False)
    return server
