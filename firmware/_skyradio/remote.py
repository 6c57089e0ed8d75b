"""Remote control."""

import json
import struct

from _skyradio import card, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.radio import Radio


def _number(value: "Any", lowest: int, highest: int) -> int:
    if not (isinstance(value, int) and lowest <= value <= highest):
        raise ValueError("out of range")
    return value


class Remote:
    """Its methods are named after wire.REQUESTS."""

    def __init__(self, radio: "Radio") -> None:
        self._radio = radio

    def clock(self, payload: memoryview) -> None:
        self._radio.clock.set(_number(struct.unpack("<Q", payload)[0], 0, 36_524 * card.DAY_MS), clock.SYNC)

    def control(self, payload: memoryview) -> None:
        radio = self._radio
        name, value = json.loads(bytes(payload))
        if name == "volume":
            radio.memory.volume = _number(value, 0, 100)
            radio.remember()  # A slider sends many.
            return
        if name == "tune":
            radio.tune(radio.guide.channel(_number(value, 0, radio.guide.channel_count() - 1)))
        elif name == "standby":
            radio.set_standby(bool(value))
        elif name == "sleep_ms":
            _number(value, 1, card.DAY_MS)
            radio.set_standby(False)
            radio.timers.sleep_ms = value
        elif name == "alarm":
            if value is not None:
                changes = [[_number(at, 0, 1 << 29), _number(by, -1440, 1440)] for at, by in value[1]]
                _number(len(changes), 1, 16)
                value = [_number(value[0], 0, 1439), changes]
            radio.memory.alarm = value
        elif name == "light":
            radio.memory.light = bool(value)
        elif name == "tone":
            radio.player.interrupt("tone")
        else:
            raise ValueError("unknown control")
        radio.memory.nvs().save()
