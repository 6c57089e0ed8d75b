"""The Python API: the main commands as calls. docs/python.md describes it."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from skywave._broadcast.changes.messages import add_message
from skywave._broadcast.delivery import deliver
from skywave._broadcast.log import LogEntry, log_warnings, read_log
from skywave._broadcast.run.generation import generate
from skywave._broadcast.run.request import Request
from skywave._broadcast.run.summary import Summary
from skywave._radio.simulator import listening
from skywave._radio.summary import describe_sync
from skywave._station.creation import create_station
from skywave._station.station import load_station
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import run_to_end

__all__ = ["LogEntry", "Reporter", "Station", "Summary", "listen"]

_Path = str | os.PathLike[str]


class Station:
    """A station folder. Its files are read afresh by each call."""

    def __init__(self, folder: _Path, *, reporter: Reporter = SILENT) -> None:
        self.folder = load_station(Path(folder)).root
        self._reporter = reporter

    @classmethod
    def create(
        cls, folder: _Path, *, empty: bool = False, genre: str | None = None, reporter: Reporter = SILENT
    ) -> Self:
        """Like `skywave init`."""
        return cls(create_station(Path(folder), empty, genre).root, reporter=reporter)

    @property
    def djs(self) -> list[str]:
        """Their ids, in channel order."""
        return [dj.id for dj in load_station(self.folder).djs]

    def generate(self, **flags: Any) -> Summary:
        """Like `skywave generate`, with its flags as keywords: `generate(days=2, scripts_only=True)`."""
        return run_to_end(generate(load_station(self.folder), Request(**flags), self._reporter))

    def log(self, dj: str | None = None) -> Iterator[LogEntry]:
        """One DJ's scripts in air order; by default the first DJ's."""
        station = load_station(self.folder)
        for warning in log_warnings(station):
            self._reporter.warn(warning)
        return read_log(station, dj, reporter=self._reporter)

    def message(self, text: str, *, at: str | datetime | None = None, dj: str | None = None) -> None:
        """Like `skywave message`."""
        for booking in add_message(load_station(self.folder), text, at, dj, self._reporter):
            (self._reporter.note if booking.is_ready else self._reporter.warn)(booking.outlook)

    def sync(self, target: _Path, *, key: str | None = None, verify: bool = False) -> dict[str, datetime]:
        """Like `skywave sync`, but leaves other stations' channels. Returns how far each DJ is stocked."""
        station = load_station(self.folder)
        result = deliver(station, os.fspath(target), key=key, verify=verify, reporter=self._reporter)
        self._reporter.note(describe_sync(result, station.zone))
        return {dj: station.local_time(end) for dj, end in result.stocked_until.items() if end}


def listen(
    card: _Path, out: _Path, *, at: str | datetime | None = None, seconds: float = 60, dj: str | None = None
) -> None:
    """Like `skywave listen --out`: records what the firmware plays from a card."""
    listening.listen(Path(card), at, seconds, Path(out), dj=dj)
