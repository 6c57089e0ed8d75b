"""Finding the board's serial port, and saying why there is none."""

import sys
import time
from dataclasses import dataclass

from serial.tools import list_ports

from skywave._radio.flashing.usb_devices import attached_devices
from skywave._radio.transport.ports import close_port, open_port
from skywave.errors import InputError, SkywaveError

_ESPRESSIF = 0x303A
# By vendor id: the USB chips that ESP32 boards carry, and who publishes each one's driver.
_BRIDGES = {
    0x10C4: ("CP210x", "silabs.com"),
    0x1A86: ("CH340 or CH9102", "wch-ic.com"),
    0x0403: ("FTDI", "ftdichip.com"),
    _ESPRESSIF: ("ESP32 native USB", "espressif.com"),
}
_LEAVING_SECONDS, _RETURN_SECONDS, _SETTLING_SECONDS = 1.5, 15.0, 0.5


@dataclass(frozen=True)
class LikelyPort:
    device: str | None
    """None if there is no port, and `problem` says why."""
    description: str
    problem: str = ""
    advice: str = ""


def likely_ports() -> list[LikelyPort]:
    """Never empty. Each port is opened for a moment, in a way that leaves a radio playing."""
    listed = _listed()
    found = [probe_port(device, _BRIDGES[vendor][0]) for device, vendor in listed.items()]
    attached = attached_devices()
    driverless = {vendor for vendor, _ in attached or ()} & _BRIDGES.keys() - set(listed.values())
    found += [_without_driver(*_BRIDGES[vendor]) for vendor in sorted(driverless)]
    return found or [_nothing_attached(certain=attached is not None)]


def choose_port() -> str:
    found = likely_ports()
    ports = [port for port in found if port.device]
    if len(ports) > 1:
        names = ", ".join(f"{port.device} ({port.description})" for port in ports)
        raise InputError(f"Several boards are plugged in: {names}.", "Choose one with --port.")
    port = (ports or found)[0]
    if port.device is None or port.problem:
        raise SkywaveError(port.problem, port.advice)
    return port.device


class Cable:
    """A board's port. On native USB it vanishes at each reset, and may come back under another name."""

    def __init__(self, port: str) -> None:
        self.port = port.removesuffix(":")
        self._others = {device.lower(): vendor for device, vendor in _listed().items()}
        self.is_native = self._others.pop(self.port.lower(), None) == _ESPRESSIF

    def follow_reset(self) -> None:
        if not self.is_native:
            return
        time.sleep(_LEAVING_SECONDS)
        deadline = time.monotonic() + _RETURN_SECONDS
        while time.monotonic() < deadline:
            listed = _listed()
            time.sleep(_SETTLING_SECONDS)  # A port is listed before it can be opened.
            for device, vendor in listed.items():
                if vendor == _ESPRESSIF and device.lower() not in self._others:
                    self.port = device
                    return
        raise SkywaveError(
            f"{self.port} did not come back after the board's reset.",
            "Unplug the board, plug it in again, and run: skywave flash --update",
        )


def _listed() -> dict[str, int]:
    return {port.device: port.vid for port in sorted(list_ports.comports()) if port.vid in _BRIDGES}


def probe_port(device: str, description: str) -> LikelyPort:
    try:
        close_port(open_port(device))
    except SkywaveError as error:
        return LikelyPort(device, description, error.cause, error.fix)
    return LikelyPort(device, description)


def _without_driver(bridge: str, maker: str) -> LikelyPort:
    advice = f"Install the {bridge} driver from {maker}, then plug the board in again."
    if sys.platform == "linux":
        advice = (
            "Linux has the driver built in. If the kernel was just updated, restart. If brltty is installed "
            "and you use no braille display, remove it: it takes such ports. Then plug the board in again."
        )
    return LikelyPort(
        None, bridge, f"A {bridge} is plugged in, but no driver has made a serial port of it.", advice
    )


def _nothing_attached(certain: bool) -> LikelyPort:
    advice = "Plug it in. If its power light is on, the cable only charges: use one that carries data."
    if not certain:
        advice += " If that does not help, install the CP210x or CH340 driver."
    return LikelyPort(None, "no board", "No board was found on USB.", advice + " Or name a port with --port.")
