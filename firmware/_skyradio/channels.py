"""What the radio says of one channel."""

import json
import struct

from _skyradio import card
from _skyradio.radio import Radio


class ChannelStatus:
    def __init__(self, radio: Radio) -> None:
        self._radio = radio

    def status(self, payload: memoryview) -> bytes:
        channel = self._radio.guide.channel(struct.unpack("<H", payload)[0])
        facts = channel and [card.text(channel.id), card.text(channel.name), self._stocked_until(channel)]
        return json.dumps(facts).encode()

    def _stocked_until(self, channel: card.Channel) -> int:
        """Seconds since 2000."""
        state = self._radio.storage.state
        if not (state and channel.days):
            return 0
        last = self._radio.guide.read(
            state.index, lambda file: card.DAY.read(file, channel.days - 1, channel.days_at)
        )
        return last.number * 86_400 + (last.ends_ms + 500) // 1000 if last else 0
