"""Reads the card's tables to say what belongs on air at a given moment."""

from collections import namedtuple

from _skyradio import card
from _skyradio.card import DAY_MS
from _skyradio.storage import ROOT, Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# `item` is None where music must fill in. `until_ms` is when to look again.
Listing = namedtuple("Listing", "item until_ms rerun")
_UNREADABLE = -1


class Guide:
    """A table that cannot be read is reported, and counts as empty."""

    def __init__(self, storage: Storage) -> None:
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

    def song(self, channel: "card.Channel | None", turn: int) -> "card.Item | None":
        # The state names some music too, in case the index is lost.
        for owner in (channel, self._storage.state):
            if owner and owner.songs:
                number = turn % owner.songs
                song: card.Item | None = self.read(owner.music, lambda file: card.ITEM.read(file, number))  # noqa: B023
                if song:
                    return song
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
