"""The chips that the radio runs on."""

import re
from dataclasses import dataclass

from skywave.errors import SkywaveError


@dataclass(frozen=True)
class Chip:
    id: str
    """As the firmware names it."""
    name: str
    board: str
    """As MicroPython's downloads name it."""
    image_id: int
    image_offset: int
    free_pins: frozenset[int]
    """Those that neither the flash memory nor the USB link uses."""
    input_only_pins: frozenset[int]
    adc1_pins: frozenset[int]


ESP32 = Chip(
    id="esp32",
    name="ESP32",
    board="ESP32_GENERIC",
    image_id=0,
    image_offset=0x1000,
    free_pins=frozenset([0, 2, 4, 5, *range(12, 20), 21, 22, 23, 25, 26, 27, *range(32, 40)]),
    input_only_pins=frozenset(range(34, 40)),
    adc1_pins=frozenset(range(32, 40)),
)
ESP32_S3 = Chip(
    id="esp32s3",
    name="ESP32-S3",
    board="ESP32_GENERIC_S3",
    image_id=9,
    image_offset=0,
    free_pins=frozenset([*range(19), 21, *range(33, 43), *range(45, 49)]),
    input_only_pins=frozenset(),
    adc1_pins=frozenset(range(1, 11)),
)
CHIPS = (ESP32, ESP32_S3)


def chip_named(description: str) -> Chip:
    """From esptool's "ESP32-S3", or MicroPython's "Generic ESP32 module with ESP32"."""
    name = description.rpartition(" with ")[2]
    family = re.match(r"esp32([cehps]\d+)?", name.lower().replace("-", ""))
    for chip in CHIPS:
        if family and family[0] == chip.id:
            return chip
    raise SkywaveError(
        f"This board's chip is {name}, which the radio does not run on.",
        "Use a classic ESP32 (WROOM) or an ESP32-S3.",
    )
