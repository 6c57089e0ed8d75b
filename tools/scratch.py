"""Throwaway stations for benchmarks."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from skywave._station.creation import create_station
from skywave._station.revising import revise_settings
from skywave._station.station import Station, load_station

START = "2027-01-04T00:00"


def plain_station(folder: Path, **writer: object) -> Station:
    """The bundled station in UTC, without talk shows, and with these [writer] settings."""
    create_station(folder)
    revise_settings(folder, timezone="UTC", writer=writer, shows=None)
    return load_station(folder)


@contextmanager
def scratch_station(**writer: object) -> Iterator[Station]:
    with tempfile.TemporaryDirectory() as folder:
        yield plain_station(Path(folder, "station"), **writer)
