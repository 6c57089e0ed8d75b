"""Status and remote control."""

import gc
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

    def hello(self, payload: memoryview) -> bytes:
        radio = self._radio
        facts = {"hostname": radio.settings.hostname, "format": card.FORMAT, "card": radio.storage.condition}
        return json.dumps(facts).encode()

    def echo(self, payload: memoryview) -> bytes:
        return bytes(payload[:512])

    def log(self, payload: memoryview) -> bytes:
        return json.dumps(self._radio.memory.entries).encode()

    def clock(self, payload: memoryview) -> None:
        self._radio.clock.set(_number(struct.unpack("<Q", payload)[0], 0, 36_524 * card.DAY_MS), clock.SYNC)

    def status(self, payload: memoryview) -> bytes:
        """Of the radio, or of the channel whose number is given."""
        radio = self._radio
        if len(payload):
            channel = radio.guide.channel(struct.unpack("<H", payload)[0])
            until = radio.guide.stocked_until(channel)
            return json.dumps(channel and [card.text(channel.id), card.text(channel.name), until]).encode()
        cue, tuned, storage, memory = radio.player.cue, radio.chooser.channel, radio.storage, radio.memory
        gc.collect()
        return json.dumps(
            {
                "chip": radio.settings.chip,
                "time": radio.clock.seconds(),
                "clock": clock.SOURCES[radio.clock.source],
                "standby": radio.player.standby,
                "cue": cue and [cue.role, cue.kind, cue.title],
                "channel": tuned and card.text(tuned.id),
                "channels": radio.guide.channel_count(),
                "volume": memory.volume,
                "max_volume": radio.settings.max_volume,
                "sleep_ms": radio.timers.sleep_ms,
                "alarm": memory.alarm and memory.alarm[0],
                "light": radio.light(),
                "card": storage.condition,
                "speed": storage.speed_hz(),
                "free_kb": storage.free_kb,
                "reported": len(storage.reported),
                "mem_free": gc.mem_free(),
                "underruns": radio.speaker.underruns,
                "wifi": radio.wifi and radio.wifi.describe(),
            }
        ).encode()

    def control(self, payload: memoryview) -> None:
        radio = self._radio
        name, value = json.loads(bytes(payload))
        if name == "volume":
            radio.memory.volume = _number(value, 0, 100)
        elif name == "tune":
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
        radio.save()
