"""What the radio says of itself."""

import gc
import json

import esp32

from _skyradio import card, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.radio import Radio


class Status:
    """Its methods are named after wire.REQUESTS."""

    def __init__(self, radio: "Radio") -> None:
        self._radio = radio

    def hello(self, payload: memoryview) -> bytes:
        radio = self._radio
        facts = {"hostname": radio.settings.hostname, "format": card.FORMAT, "card": radio.storage.condition}
        return json.dumps(facts).encode()

    def echo(self, payload: memoryview) -> bytes:
        return bytes(payload[:512])

    def status(self, payload: memoryview) -> bytes:
        radio = self._radio
        cue, tuned, storage, memory = radio.player.cue, radio.chooser.channel, radio.storage, radio.memory
        trouble = radio.wifi_trouble and [radio.wifi_trouble, ""]
        gc.collect()
        ram = esp32.idf_heap_info(esp32.HEAP_DATA)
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
                # The board counts in the largest piece that its heap could grow by.
                "mem_free": max(0, gc.mem_free() - max([region[2] for region in ram])),
                "ram_free": sum([region[1] for region in ram]),
                "ring": radio.speaker.ring_bytes,
                "underruns": radio.speaker.underruns,
                "wifi": radio.wifi.describe() if radio.wifi else trouble,
            }
        ).encode()
