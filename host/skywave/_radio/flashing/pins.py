"""Which pin does what. The firmware trusts its settings, so they are checked here."""

import re
from collections.abc import Iterable, Mapping

from _skyradio.settings import DEFAULT_PINS, KNOB_PINS
from skywave._radio.flashing.chips import Chip
from skywave._support.suggest import suggest
from skywave.errors import InputError

Pins = Mapping[str, int | None]
_OPTIONAL = ("rtc_sda", "rtc_scl", "button", "knob", "led")
PIN_NAMES = tuple(dict.fromkeys([*DEFAULT_PINS["esp32"], *_OPTIONAL]))
# The button is not among them, since it needs a pull-up.
_INPUTS = ("sd_miso", "knob")


def parse_pins(choices: Iterable[str]) -> Pins:
    """From "sd_cs=4", "led=GPIO2", "button=none", or several with commas between."""
    pins: dict[str, int | None] = {}
    for choice in (part.strip() for text in choices for part in text.split(",")):
        found = re.fullmatch(r"([\w-]+)\s*=\s*(?:(?:gpio|io)? ?([0-9]{1,3})|none|off)", choice.lower())
        if not found:
            raise InputError(f'"{choice}" does not name a pin.', "Write it like sd_cs=4, or button=none.")
        name = found[1].replace("-", "_")
        if name not in PIN_NAMES:
            raise InputError(f'The radio has no pin called "{name}".', suggest(name, PIN_NAMES))
        if not (found[2] or name in _OPTIONAL):
            raise InputError(f"The radio cannot do without {name}.", "Give it a GPIO number.")
        pins[name] = int(found[2]) if found[2] else None
    return pins


def check_pins(pins: Pins, chip: Chip) -> None:
    users: dict[int, str] = {}
    for name, number in pins.items():
        if number is None:
            continue
        if number not in _suitable(name, chip):
            free = ", ".join(map(str, sorted(_suitable(name, chip) - set(pins.values()))))
            raise InputError(
                f"On an {chip.name}, {name} cannot be on GPIO {number}: {_reason(name, number, chip)}.",
                f"The usual pin is {KNOB_PINS[chip.id]}." if name == "knob" else f"These are free: {free}.",
            )
        other = users.setdefault(number, name)
        if other != name:
            spare = next((one for one in (other, name) if one in _OPTIONAL), None)
            raise InputError(
                f"{other} and {name} are both on GPIO {number}.",
                "Move one with --pin" + (f", or add --pin {spare}=none." if spare else "."),
            )


def _suitable(name: str, chip: Chip) -> frozenset[int]:
    if name == "knob":
        return chip.adc1_pins
    return chip.free_pins if name in _INPUTS else chip.free_pins - chip.input_only_pins


def _reason(name: str, number: int, chip: Chip) -> str:
    if number not in chip.free_pins:
        return "there is no such pin, or the flash memory or USB needs it"
    if name == "knob":
        return "only the ADC1 pins measure a voltage while Wi-Fi is on"
    return "that pin is only an input, with no pull-up"
