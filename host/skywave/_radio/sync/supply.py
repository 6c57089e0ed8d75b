"""How far a channel is stocked without a gap."""

from collections.abc import Iterable
from typing import NamedTuple

from skywave._records.base import HOUR_SECONDS


class Supply(NamedTuple):
    """Hours that follow one another."""

    start: int
    end: int
    resumes: int | None
    """When the card has more, after a gap."""


def supply_of(hours: Iterable[int], now: float) -> Supply | None:
    """Those that are on the air, or else that last were. Before the broadcast begins, its first."""
    stretches: list[list[int]] = []
    for hour in sorted(hours):
        if not stretches or stretches[-1][1] < hour:
            stretches.append([hour, hour])
        stretches[-1][1] = hour + HOUR_SECONDS
    if not stretches:
        return None
    (start, end), *later = stretches[max(0, sum(start <= now for start, _ in stretches) - 1) :]
    return Supply(start, end, later[0][0] if later else None)
