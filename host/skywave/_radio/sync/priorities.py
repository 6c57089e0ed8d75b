"""The order in which a sync sends things, and in which it gives things up for room."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from skywave._radio.sync.tables import CardChannel, Hour, Name
from skywave._records.base import DAY_SECONDS

KEPT_DAYS = 7
PLAYABLE_HOURS = 24


@dataclass(frozen=True)
class Parcel:
    """An hour or a song for a channel on the card."""

    channel: CardChannel
    clips: tuple[Name, ...]
    hour: Hour | None = None
    song_blocks: int = 0
    essential: bool = True
    """Worth clearing old hours for."""

    def deliver(self) -> None:
        if self.hour:
            self.channel.place(self.hour)
        else:
            self.channel.music[self.clips[0]] = self.song_blocks


def horizon(hours: list[Hour], now: float) -> float:
    """Hours that end by then are old. It is counted from the broadcast's end once that has passed."""
    latest = min(now, max((hour.end for hour in hours), default=now))
    return (latest // DAY_SECONDS - KEPT_DAYS) * DAY_SECONDS


def kept_hours(hours: dict[int, Hour], now: float) -> dict[int, Hour]:
    """Those that stay on a card."""
    oldest, newest = horizon(list(hours.values()), now), sorted(hours)[-PLAYABLE_HOURS:]
    return {at: hour for at, hour in hours.items() if hour.end > oldest or at in newest}


def parcels(pairs: list[tuple[CardChannel, CardChannel]], now: float, backfill: bool) -> list[Parcel]:
    """For each (wanted, on the card): coming hours in air order, then the other music, then the past.

    Without `backfill`, past hours that the card lacks are sent only to make up one day to rerun.
    """
    ranked: list[tuple[tuple[float, ...], Parcel]] = []
    for wanted, channel in pairs:
        hours = sorted(wanted.hours.values(), key=lambda hour: hour.start)
        oldest = horizon([*hours, *channel.hours.values()], now)
        coming = [hour for hour in hours if hour.end > now]
        past = [hour for hour in reversed(hours) if oldest < hour.end <= now]
        ranked += [((0, hour.start), Parcel(channel, hour.clips, hour)) for hour in coming]
        for count, hour in enumerate(past, len(coming)):
            essential = count < PLAYABLE_HOURS
            if essential or backfill or hour.start in channel.hours:
                ranked.append(
                    ((1 if essential else 3, -hour.start), Parcel(channel, hour.clips, hour, 0, essential))
                )
        first = (coming or past)[:1]
        first_rank = (0, first[0].start) if coming else (1, -first[0].start) if past else (0, -math.inf)
        heard = first[0].clips if first else ()
        for place, name in enumerate(sorted(wanted.music, key=lambda n: (n not in heard, wanted.music[n]))):
            song = Parcel(channel, (name,), None, wanted.music[name], essential=not place)
            ranked.append(((2,) if place else first_rank, song))
    return [parcel for _, parcel in sorted(ranked, key=lambda pair: pair[0])]


def sacrifices(
    ours: list[CardChannel], unwanted: list[CardChannel], now: float, keep: set[Name]
) -> Iterator[None]:
    """Gives up one hour or song at each step, least missed first. Our hours still to air never go."""
    for channel in unwanted:
        yield from _hours([channel], math.inf, 1)
    yield from _hours(ours, now, PLAYABLE_HOURS)
    for channel in [*unwanted, *ours]:
        scheduled = keep.union(*(hour.clips for hour in channel.hours.values()))
        for name in [name for name in channel.music if name not in scheduled]:
            if len(channel.music) > 1:
                del channel.music[name]
                yield
    # A card this small is renewed an hour at a time, so that it always holds as much as it can.
    yield from _hours(ours, now, 1)


def _hours(channels: list[CardChannel], before: float, floor: int) -> Iterator[None]:
    old = [
        (start, channel)
        for channel in channels
        for start, hour in channel.hours.items()
        if hour.end <= before
    ]
    for start, channel in sorted(old, key=lambda pair: pair[0]):
        if len(channel.hours) > floor:
            del channel.hours[start]
            yield
