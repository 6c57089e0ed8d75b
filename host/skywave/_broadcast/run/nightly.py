"""Whom `month` stocks when it is not told."""

from pathlib import Path

from skywave._broadcast.log import djs_on_air
from skywave._broadcast.run.checkpointing import checkpoints_of
from skywave._broadcast.strays import stray_warnings
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.roster import Roster
from skywave.errors import SkywaveError


def djs_to_stock(station: Station, checkpoint_dir: Path | None) -> list[Dj]:
    """All who are on air, or were until the journal was lost. In a new station, the first."""
    on_air = djs_on_air(station)
    if djs := [
        dj for dj in station.djs if dj in on_air or checkpoints_of(station, dj.id, checkpoint_dir).exist()
    ]:
        return djs
    with Journal.of(station) as journal:
        # A month written now for a renamed DJ would be paid for twice, and stand in the rename's way.
        if Roster(journal).broadcasting():
            raise SkywaveError(
                "No DJ who has a file is on air, so nothing was written. To start afresh, give --dj.",
                "\n".join(stray_warnings(station, journal, ended_too=True)),
            )
    return [station.dj()]
