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
        """In seconds since 2000: where the hours on the air end, or those that last were, or the first."""
        now, until = self._radio.clock.seconds(), 0
        for number in range(channel.days):
            day = self._day(channel, number)
            if day is None:
                break
            midnight, ms = day.number * 86_400, day.starts_ms
            while ms < day.ends_ms:
                starts_ms, ms = self._stretch(day, ms)
                if until and midnight + starts_ms // 1000 > max(until + 1, now):
                    return until
                until = midnight + (ms + 500) // 1000
        return until

    def _day(self, channel: card.Channel, number: int) -> "card.Day | None":
        radio = self._radio
        radio.player.pump()
        state = radio.storage.state
        return state and radio.guide.read(
            state.index, lambda file: card.DAY.read(file, number, channel.days_at)
        )

    def _stretch(self, day: card.Day, from_ms: int) -> "tuple[int, int]":
        """The start and end of the day's next hour, or of all that is left if no gap there matters."""
        radio = self._radio
        if day.has_gap and day.number >= radio.clock.day:
            radio.player.pump()
            item, next_ms = radio.guide.item(day, from_ms)
            item = item or radio.guide.item(day, next_ms)[0]
            if item and item.hour_minute * 60_000 + card.HOUR_MS > from_ms:
                return item.hour_minute * 60_000, item.hour_minute * 60_000 + card.HOUR_MS
        return from_ms, day.ends_ms
