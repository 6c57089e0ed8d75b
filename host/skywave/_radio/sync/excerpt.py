"""The part of a programme that one sitting needs, so that listening need not copy a whole month."""

from skywave._radio.sync.priorities import PLAYABLE_HOURS
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import Programme

_SPARE_SONGS = 10


def default_moment(programme: Programme, dj: str | None, now: float) -> float:
    """Now if something is on, and otherwise the broadcast's start."""
    channels = [one for one in programme.channels if one.hours and dj in (None, one.id)]
    starts = [layout.hour for layout in channels[0].hours] if channels else []
    return now if not starts or any(0 <= now - start < HOUR_SECONDS for start in starts) else starts[0]


def excerpt(programme: Programme, at: float, seconds: float) -> Programme:
    """Where nothing is scheduled then, the last day stands in, as it would on a radio."""
    channels = []
    for channel in programme.channels:
        hours = tuple(one for one in channel.hours if at - HOUR_SECONDS < one.hour <= at + seconds)
        kept = {"hours": hours or channel.hours[-PLAYABLE_HOURS:], "music": channel.music[:_SPARE_SONGS]}
        channels.append(channel.model_copy(update=kept))
    return programme.model_copy(update={"channels": tuple(channels)})
