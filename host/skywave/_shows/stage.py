"""What the parts of a running show share."""

from dataclasses import dataclass

from skywave._shows.seating import SeatModels
from skywave._shows.setup import Setup
from skywave._shows.transcript import Transcript
from skywave._station.station import Station
from skywave._support.lanes import Lanes
from skywave._support.progress import Reporter


@dataclass(frozen=True)
class Stage:
    station: Station
    setup: Setup
    transcript: Transcript
    models: SeatModels
    lanes: Lanes
    rank: int
    """Its place in the queue for the lanes."""
    reporter: Reporter

    def label(self, work: str, round_number: int) -> str:
        return f"{self.transcript.show} round {round_number} {work}"
