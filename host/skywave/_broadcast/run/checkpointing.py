"""Keeps the journal and the checkpoints able to stand in for each other."""

from datetime import UTC, datetime
from pathlib import Path

from skywave._records.base import HOUR_SECONDS
from skywave._records.run import Run
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.checkpoints import Checkpoints, Header
from skywave._store.ledger import DamagedWorld, Ledger
from skywave._support.progress import Reporter


def checkpoints_of(station: Station, dj: str, folder: Path | None = None) -> Checkpoints:
    return Checkpoints(Path(folder or station.root / "checkpoints"), dj)


class Checkpointing:
    def __init__(
        self, station: Station, dj: Dj, ledger: Ledger, folder: Path | None, reporter: Reporter
    ) -> None:
        self.files = checkpoints_of(station, dj.id, folder)
        self._station = station
        self._dj = dj
        self._ledger = ledger
        self._reporter = reporter

    def reconcile(self) -> Path | None:
        """Rebuilds whichever is missing, and returns the checkpoint of the last finished hour."""
        self.files.sweep()
        newest = self.files.newest(self._reporter)
        run, end = self._ledger.run(), self._ledger.end()
        if run is None and newest and newest.header.station == self._station.settings.name:
            header = newest.header
            self._reporter.warn(
                f"The journal has nothing for {self._dj.id}; the stories go on from {newest.path}."
            )
            end = int(header.next_air_time.timestamp())
            self._ledger.restore(
                header.run.model_copy(update={"start": end}),
                int(header.broadcast_start.timestamp()),
                header.segments_completed,
                end - HOUR_SECONDS,
                newest.world,
            ).result()
            return newest.path
        if run is None or end is None:
            return None
        if newest and newest.path == self.files.path_for(end):
            return newest.path
        try:
            return self.save(end - HOUR_SECONDS, run, self.segments_until(end))
        except DamagedWorld:  # A redo must still be able to mend it.
            return None

    def segments_until(self, end: int) -> int:
        """Takes longer the longer the broadcast, so a run asks once and counts on from there."""
        return self._ledger.segments_before_restore() + self._ledger.segments_completed(end=end)

    def save(self, hour: int, run: Run, completed: int) -> Path:
        end = hour + HOUR_SECONDS
        header = Header(
            station=self._station.settings.name,
            dj=self._dj.id,
            dj_name=self._dj.label,
            timestamp=datetime.now(UTC),
            broadcast_start=self._station.local_time(self._ledger.broadcast_start() or hour),
            next_air_time=self._station.local_time(end),
            segments_completed=completed,
            run=run,
        )
        return self.files.save(header, self._ledger.world(hour))
