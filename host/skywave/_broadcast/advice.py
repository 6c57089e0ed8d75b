"""Commands to suggest, in a form that does what they promise."""

from skywave._records.base import HOUR_SECONDS
from skywave._station.station import Station


def as_typed(station: Station, moment: int) -> str:
    """With its offset only in the hour that comes twice when the clocks go back."""
    local = station.local_time(moment)
    return f"{local:%Y-%m-%dT%H:%M%z}" if local.fold else f"{local:%Y-%m-%dT%H:%M}"


def voicing_command(station: Station, dj: str, first: int, last: int) -> str:
    hours = (last - first) // HOUR_SECONDS + 1
    return f"skywave generate --dj {dj} --start {as_typed(station, first)} --hours {hours}"


def redo_command(station: Station, dj: str, hour: int) -> str:
    return f"skywave generate --dj {dj} --redo-from {as_typed(station, hour)}"
