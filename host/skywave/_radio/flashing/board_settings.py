"""The settings file on the board, and the changes that the owner asks for."""

import re
from dataclasses import dataclass, field, fields

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from _skyradio.settings import DEFAULT_HOSTNAME, DEFAULT_PINS, SETTINGS_FORMAT
from skywave._radio.flashing.chips import Chip
from skywave._radio.flashing.pins import Pins, check_pins
from skywave._radio.transport.keys import new_key
from skywave._support.progress import Reporter
from skywave.errors import InputError, SkywaveError

_MAX_WIFI_NAME_BYTES = 32


@dataclass(frozen=True)
class Changes:
    """None leaves a setting as it is. An empty `wifi_name` turns Wi-Fi off."""

    pins: Pins = field(default_factory=dict)
    hostname: str | None = None
    wifi_name: str | None = None
    wifi_password: str | None = field(default=None, repr=False)
    max_volume: int | None = None
    swap_samples: bool | None = None
    ntp_host: str | None = None
    key: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.hostname is not None and not re.fullmatch(r"(?!-)[a-z0-9-]{1,32}(?<!-)", self.hostname):
            raise InputError(
                f'A radio cannot be called "{self.hostname}".',
                "Use up to 32 plain letters, digits and hyphens, like kitchen-radio.",
            )
        if self.ntp_host is not None and not re.fullmatch(
            r"[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63})*", self.ntp_host
        ):
            raise InputError(f'"{self.ntp_host}" is not a host name.', "Write it like pool.ntp.org.")
        if self.wifi_name and not 0 < _size(self.wifi_name) <= _MAX_WIFI_NAME_BYTES:
            raise InputError(
                "That cannot be a Wi-Fi network's name.", f"It is text of up to {_MAX_WIFI_NAME_BYTES} bytes."
            )
        password = self.wifi_password
        if password and not (8 <= _size(password) <= 63 or re.fullmatch(r"[0-9A-Fa-f]{64}", password)):
            raise InputError(
                "That cannot be a Wi-Fi password.", "It has 8 to 63 characters, or none on an open network."
            )


class BoardSettings(BaseModel):
    model_config = ConfigDict(extra="allow")

    format: int = SETTINGS_FORMAT
    pins: dict[str, int | None] = {}
    hostname: str = DEFAULT_HOSTNAME
    wifi_name: str = ""
    wifi_password: str = Field("", repr=False)
    key: str = Field("", repr=False)

    def changed(self, changes: Changes, chip: Chip) -> "BoardSettings":
        """Every pin is stored, so that new defaults never move a finished radio's."""
        asked = {one.name: getattr(changes, one.name) for one in fields(changes)}
        values = self.model_dump() | {name: value for name, value in asked.items() if value is not None}
        values["pins"] = {**DEFAULT_PINS[chip.id], **self.pins, **changes.pins}
        values["key"] = values["key"] or new_key()
        check_pins(values["pins"], chip)
        return BoardSettings(**values)


def parse_settings(stored: bytes | None, reporter: Reporter) -> BoardSettings:
    if stored is None:
        return BoardSettings()
    try:
        if _Versioned.model_validate_json(stored).format > SETTINGS_FORMAT:
            raise SkywaveError("The board's settings are from a newer Skywave.", "Upgrade Skywave.")
        return BoardSettings.model_validate_json(stored)
    except ValidationError:
        reporter.warn("The board's settings are damaged, so its pins and Wi-Fi start from the defaults.")
        return BoardSettings()


class _Versioned(BaseModel):
    format: int = SETTINGS_FORMAT


def _size(text: str) -> int:
    """In bytes, and 0 for what the console could not decode."""
    try:
        return len(text.encode())
    except UnicodeEncodeError:
        return 0
