"""What a card's tables say, in a form that a sync can change and write out again."""

import hashlib
import io
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from _skyradio import card
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.kinds import CARD_CODES
from skywave._records.programme import Clip, HourLayout, Item, Programme

Name = bytes


def clip_name(clip: Clip) -> Name:
    return bytes.fromhex(clip.digest[:12]) + bytes([card.CLIP])


def table_name(table: bytes) -> Name:
    return hashlib.sha256(table).digest()[:6] + bytes([card.TABLE])


def station_mark(station_id: str) -> bytes:
    return hashlib.sha256(station_id.encode()).digest()[:8]


def fit(text: str, size: int) -> bytes:
    """As a field of that size holds it, cut between characters."""
    return text.encode(errors="replace")[:size].decode(errors="ignore").encode().ljust(size, b"\0")


@dataclass(frozen=True)
class Hour:
    start: int
    items: tuple[card.Item, ...]
    """With hour_minute 0: it depends on the day's table."""
    _tables: dict[int, bytes] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def clips(self) -> tuple[Name, ...]:
        """In air order."""
        return tuple(dict.fromkeys(item.clip for item in self.items))

    @property
    def end(self) -> int:
        return self.start + HOUR_SECONDS

    @property
    def days(self) -> range:
        return range((self.start - card.EPOCH) // DAY_SECONDS, (self.end - 1 - card.EPOCH) // DAY_SECONDS + 1)

    def minute_in(self, day: int) -> int:
        return (self.start - card.EPOCH - day * DAY_SECONDS) // 60

    def table(self, day: int) -> bytes:
        if day not in self._tables:
            minute = self.minute_in(day)
            self._tables[day] = b"".join(card.ITEM.pack((minute, *item[1:])) for item in self.items)
        return self._tables[day]


@dataclass
class CardChannel:
    """A channel as a card holds it."""

    station: bytes
    station_name: bytes
    id: bytes
    name: bytes
    hours: dict[int, Hour] = field(default_factory=dict)
    music: dict[Name, int] = field(default_factory=dict)
    """Each clip's length in blocks."""

    @property
    def owner(self) -> tuple[bytes, bytes]:
        """A copy of a station has its mark, so the name counts too."""
        return self.station, self.station_name

    @property
    def key(self) -> tuple[bytes, ...]:
        return *self.owner, self.id

    def place(self, hour: Hour) -> None:
        """Hours can overlap after a change of time zone."""
        for start in range(hour.start - HOUR_SECONDS + 900, hour.end, 900):
            self.hours.pop(start, None)
        self.hours[hour.start] = hour

    def clips(self) -> Iterator[Name]:
        yield from self.music
        for hour in self.hours.values():
            yield from hour.clips


@dataclass(frozen=True)
class Tables:
    files: dict[Name, bytes]
    """The index comes last."""
    index: Name
    channels: int
    music: Name
    songs: int


def card_channels_of(programme: Programme) -> list[CardChannel]:
    return [
        CardChannel(
            station_mark(programme.station_id),
            fit(programme.station_name, 48),
            fit(channel.id, 56),
            fit(channel.name, 56),
            {layout.hour: card_hour(layout) for layout in channel.hours if layout.items},
            {clip_name(clip): clip.blocks for clip in channel.music},
        )
        for channel in programme.channels
    ]


def follow_renames(on_card: list[CardChannel], programme: Programme) -> list[CardChannel]:
    """The card's channels, with the station's own under the names that they have now."""
    mark, name = station_mark(programme.station_id), fit(programme.station_name, 48)
    ours = {(mark, fit(each, 48)) for each in (programme.station_name, *programme.former_names)}
    ids = {fit(old, 56): fit(new, 56) for old, new in programme.former_ids.items()}
    channels: dict[tuple[bytes, ...], CardChannel] = {}
    for channel in on_card:
        if channel.owner in ours:
            channel.station_name, channel.id = name, ids.get(channel.id, channel.id)
        first = channels.setdefault(channel.key, channel)
        first.hours, first.music = channel.hours | first.hours, channel.music | first.music
    return list(channels.values())


def card_hour(layout: HourLayout) -> Hour:
    return Hour(layout.hour, tuple(_item(item) for item in layout.items if item.blocks))


def _item(item: Item) -> card.Item:
    kind, fade = CARD_CODES[item.kind], min(item.fade_blocks, 0xFFFF)
    return card.Item(
        0,
        item.start_block,
        item.blocks,
        item.first_block,
        fade,
        kind,
        clip_name(item.clip),
        fit(item.title, 36),
    )


def write_tables(channels: list[CardChannel]) -> Tables:
    files: dict[Name, bytes] = {}

    def add(table: bytes) -> Name:
        if not table:
            return card.NO_NAME
        files[name := table_name(table)] = table
        return name

    channels = [channel for channel in channels if channel.hours or channel.music]
    records, days = [], b""
    for channel in channels:
        songs = sorted(channel.music.items())[:0xFFFF]
        music = add(b"".join(card.ITEM.pack((0, 0, n, 0, 0, card.SONG, name, b"music")) for name, n in songs))
        entries = [_day_entry(day, hours, add) for day, hours in _by_day(channel).items()]
        days_at = len(channels) * card.CHANNEL.size + len(days)
        labels = (channel.station, channel.station_name, channel.id, channel.name)
        records.append(card.Channel(*labels, music, len(songs), days_at, len(entries)))
        days += b"".join(entries)
    index = add(b"".join(map(card.CHANNEL.pack, records)) + days)
    music, count = next(((one.music, one.songs) for one in records if one.songs), (card.NO_NAME, 0))
    return Tables(files, index, len(records), music, count)


def _by_day(channel: CardChannel) -> dict[int, list[Hour]]:
    days = defaultdict(list)
    for start in sorted(channel.hours):
        for day in channel.hours[start].days:
            days[day].append(channel.hours[start])
    return days


def _day_entry(day: int, hours: list[Hour], add: Callable[[bytes], Name]) -> bytes:
    table = b"".join(hour.table(day) for hour in hours)
    first, last = card.ITEM.unpack(table[: card.ITEM.size]), card.ITEM.unpack(table[-card.ITEM.size :])
    has_gap = any(before.end < after.start for before, after in itertools.pairwise(hours))
    count = len(table) // card.ITEM.size
    return card.DAY.pack((day, add(table), count, card.starts_ms(first), card.ends_ms(last), has_gap))


def read_tables(state: card.State, fetch: Callable[[Name], bytes | None]) -> list[CardChannel]:
    """`fetch` gives None for a table that is lost; whatever it held is left out."""
    index = io.BytesIO(fetch(state.index) or b"")
    channels = []
    try:
        for number in range(state.channels):
            record = card.CHANNEL.read(index, number)
            channel = CardChannel(*record[:4])
            if record.songs:
                channel.music = {song.clip: song.blocks for song in _items(fetch(record.music))}
            for entry in range(record.days):
                day = card.DAY.read(index, entry, record.days_at)
                channel.hours.update(_hours(day.number, _items(fetch(day.schedule))))
            channels.append(channel)
    except ValueError:
        return channels
    return channels


def _items(table: bytes | None) -> list[card.Item]:
    size, table = card.ITEM.size, table or b""
    items = (card.ITEM.unpack(table[at : at + size]) for at in range(0, len(table), size))
    return [item for item in items if card.is_name(item.clip)]


def _hours(day: int, items: list[card.Item]) -> dict[int, Hour]:
    by_start = defaultdict(list)
    for item in items:
        by_start[card.EPOCH + day * DAY_SECONDS + item.hour_minute * 60].append(card.Item(0, *item[1:]))
    return {start: Hour(start, tuple(found)) for start, found in by_start.items()}
