"""Saying beforehand how long a sync will take, and whether the link can keep ahead of the broadcast."""

from collections.abc import Callable

from skywave._language.numbers import counted
from skywave._radio.sync.priorities import Parcel
from skywave._radio.sync.tables import Name
from skywave._support.progress import Reporter

_LONG_SECONDS = 6 * 3600


def describe_duration(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:.{0 if unit == 'minutes' else 1}f}".removesuffix(".0") + f" {unit}"
    return f"{max(2, round(seconds))} seconds"


def describe_wait(
    parcels: list[Parcel], to_send: Callable[[Name], int], rate: float, now: float, reporter: Reporter
) -> None:
    seen: set[Name] = set()
    total = late = 0
    for parcel in parcels:
        size = sum(to_send(name) for name in parcel.clips if name not in seen)
        seen.update(parcel.clips)
        total += size
        # The hour on air is late whatever the link.
        late += bool(size and parcel.hour and now < parcel.hour.start < now + total / rate)
    wait = describe_duration(total / rate)
    reporter.note(f"{total / 1e6:,.1f} MB to send: about {wait} at {rate / 1000:,.0f} kB/s.")
    advice = "A card reader takes minutes: put the card in one and run skywave sync with its folder."
    if late:
        reporter.warn(
            f"This link cannot keep ahead of the broadcast: {counted(late, 'hour')} will arrive late. "
            f"{advice}"
        )
    elif total / rate > _LONG_SECONDS:
        reporter.note(advice)
