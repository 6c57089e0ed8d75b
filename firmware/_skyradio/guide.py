"""Reads the card's tables to say what belongs on air at a given moment.

The host runs this module and `cues` too, for the stream, so they import nothing of the board's.
"""

from collections import namedtuple

from _skyradio import card
from _skyradio.card import DAY_MS, HOUR_MS, ROOT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from _skyradio.storage import Storage

# `item` is None where music must fill in. `until_ms` is when to look again.
Listing = namedtuple("Listing", "item until_ms rerun")
_UNREADABLE = -1
# A prime, and a little more than an hour holds, so that hour after hour goes through all the music.
_SONGS_AN_HOUR = 23


class Guide:
    """A table that cannot be read is reported, and counts as empty."""

    def __init__(self, storage: "Storage") -> None:
        self._storage = storage

    def channel(self, number: int) -> "card.Channel | None":
        state = self._storage.state
        if state is None or number >= state.channels:
            return None
        found: card.Channel | None = self.read(state.index, lambda file: card.CHANNEL.read(file, number))
        return found

    def channel_count(self) -> int:
        return self._storage.state.channels if self._storage.state else 0

    def find(self, channel_id: str, step: int = 0) -> "card.Channel | None":
        """That channel, or the one `step` after it. The first stands in for one that is not on the card."""
        state = self._storage.state
        if not (state and state.channels):
            return None

        def search(file: "Any") -> "Any":
            ids = [card.text(card.CHANNEL.read(file, number).id) for number in range(state.channels)]
            number = ids.index(channel_id) if channel_id in ids else 0
            return card.CHANNEL.read(file, (number + step) % state.channels)

        found: card.Channel | None = self.read(state.index, search)
        return found

    def listing(self, channel: "card.Channel | None", day: int, ms: int) -> Listing:
        today, stand_in = self._days(channel, day, ms)
        item, until = self.item(today, ms)
        if item:
            return Listing(item, until, False)
        if until == _UNREADABLE:
            return Listing(None, DAY_MS, False)
        item, rerun_until = self.item(stand_in, ms)
        if rerun_until == _UNREADABLE:
            rerun_until = DAY_MS
        # The rerun may run over midnight, but never into the schedule.
        return Listing(item, min(until, rerun_until) if until < DAY_MS else rerun_until, True)

    def song(self, channel: "card.Channel | None", day: int, ms: int, avoided: "Any") -> "card.Item | None":
        """The song on air if the hour were all music. The clock decides, so every listener has the same."""
        hour, block = ms // HOUR_MS, card.ms_to_blocks(ms % HOUR_MS)

        def search(file: "Any") -> "Any":
            start = 0
            for turn in range(2 * owner.songs):
                if start and turn == owner.songs:  # They have all played, and go round again.
                    start *= block // start
                song = card.ITEM.read(file, ((day * 24 + hour) * _SONGS_AN_HOUR + turn) % owner.songs)
                if card.is_name(song.clip) and song.clip not in avoided:
                    if start + song.blocks > block:
                        return card.Item(hour * 60, start, *song[2:])
                    start += song.blocks
            return None

        # The state names some music too, in case the index is lost.
        owner: Any
        for owner in (channel, self._storage.state):
            found: card.Item | None = owner and owner.songs and self.read(owner.music, search)
            if found:
                return found
        return None

    def _days(self, channel: "card.Channel | None", day: int, ms: int) -> "tuple[Any, Any]":
        """That day's entry, and the entry of the day to rerun where it has nothing."""
        state = self._storage.state
        if not (state and channel):
            return None, None

        def search(file: "Any") -> "tuple[Any, Any]":
            today, whole, partial = None, [], []
            for number in range(channel.days):
                entry = card.DAY.read(file, number, channel.days_at)
                if entry.number == day:
                    today = entry
                elif entry.starts_ms <= 0 and entry.ends_ms > DAY_MS - 1000:
                    whole.append(number)
                elif entry.starts_ms <= ms < entry.ends_ms:
                    partial.append(number)
            choices = whole or partial
            if not choices:
                return today, None
            return today, card.DAY.read(file, choices[day % len(choices)], channel.days_at)

        return self.read(state.index, search) or (None, None)

    def item(self, entry: "card.Day | None", ms: int) -> "tuple[Any, int]":
        """The item on air and its end, or else None and the next item's start."""
        if entry is None:
            return None, DAY_MS

        def search(file: "Any") -> "tuple[Any, int]":
            low, high, first = 0, entry.items, None
            while low < high:
                middle = (low + high) // 2
                item = card.ITEM.read(file, middle)
                if card.ends_ms(item) > ms:
                    high, first = middle, item
                else:
                    low = middle + 1
            if first is None:
                return None, DAY_MS
            return (
                (first, card.ends_ms(first)) if card.starts_ms(first) <= ms else (None, card.starts_ms(first))
            )

        return self.read(entry.schedule, search) or (None, _UNREADABLE)

    def read(self, name: bytes, reader: "Callable[[Any], Any]") -> "Any":
        if self._storage.state is None or not card.is_name(name):
            return None
        try:
            with open(ROOT + card.path_of(name), "rb") as file:
                return reader(file)
        except (OSError, ValueError) as error:
            self._storage.fault(name, error)
            return None
