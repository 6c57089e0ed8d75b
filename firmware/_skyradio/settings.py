"""What flashing stores on the board. The host imports the names and defaults."""

import json
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SETTINGS_FILE = "settings.json"
SETTINGS_FORMAT = 1
# Never written. It gives what NVS does not hold, as on a board that had the first release.
MEMORY_FILE = "memory.json"
DEFAULT_HOSTNAME = "skywave"
DEFAULT_PINS = {
    "esp32": {
        "sd_sck": 18, "sd_mosi": 23, "sd_miso": 19, "sd_cs": 5,
        "i2s_bclk": 26, "i2s_lrc": 25, "i2s_din": 22,
        "rtc_sda": 21, "rtc_scl": 27, "button": 32,
    },
    "esp32s3": {
        "sd_sck": 12, "sd_mosi": 11, "sd_miso": 13, "sd_cs": 10,
        "i2s_bclk": 5, "i2s_lrc": 6, "i2s_din": 7,
        "rtc_sda": 8, "rtc_scl": 9, "button": 15,
    },
}  # fmt: skip
# An open input reads as noise, so the knob is used only when the settings name its pin. So is the "led".
KNOB_PINS = {"esp32": 39, "esp32s3": 4}

# A class with methods would keep this module's code in the heap.
Settings = namedtuple(
    "Settings", "chip pins swap_samples max_volume hostname wifi_name wifi_password key ntp_host"
)


def load_json(path: str) -> "dict[str, Any]":
    """Empty if the file is missing or damaged: the radio plays all the same."""
    try:
        with open(path) as file:
            found = json.load(file)
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def load_settings(chip: str) -> Settings:
    stored = load_json(SETTINGS_FILE)
    pins = dict(DEFAULT_PINS[chip])
    pins.update(stored.get("pins", {}))
    swap = stored.get("swap_samples")
    return Settings(
        chip,
        pins,
        chip == "esp32" if swap is None else swap,
        stored.get("max_volume", 100),
        stored.get("hostname", DEFAULT_HOSTNAME),
        stored.get("wifi_name", ""),
        stored.get("wifi_password", ""),
        stored.get("key", ""),
        stored.get("ntp_host", "pool.ntp.org"),
    )
