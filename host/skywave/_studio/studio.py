"""What a running studio holds, and the order in which it lets go."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing

from filelock import FileLock, Timeout

from skywave._station.station import SETTINGS_FILE, Station, load_station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.air.channels import Channels
from skywave._studio.events import EVENTS_FILE, Events
from skywave._studio.jobs import Jobs
from skywave._studio.nightly import Nightly
from skywave._studio.receipts import Receipts
from skywave._studio.watcher import Watcher
from skywave._support.files import files_in
from skywave.errors import SkywaveError


class Studio:
    def __init__(self, station: Station, journal: Journal, events: Events) -> None:
        self._station = station
        self._file_times = _file_times(station)
        self.journal = journal
        self.events = events
        self.jobs = Jobs(station.root, events)
        self.watcher = Watcher(lambda: self.station, journal, events)
        self.channels = Channels(lambda: self.station, journal, self.jobs)
        self.nightly = Nightly(lambda: self.station, self.jobs, events)
        self.receipts = Receipts()
        self.radio_lock = asyncio.Lock()

    @property
    def station(self) -> Station:
        """As its files now stand."""
        if (times := _file_times(self._station)) != self._file_times:
            self._station, self._file_times = load_station(self._station.root), times
        return self._station

    def ledger(self, dj: str) -> Ledger:
        return Ledger(self.journal, self.station.dj(dj).id)


@asynccontextmanager
async def open_studio(station: Station) -> AsyncIterator[Studio]:
    """On the way out, jobs drain or are stopped first, and the databases close last."""
    async with AsyncExitStack() as stack:
        try:
            stack.enter_context(FileLock(station.data_folder / "studio.lock").acquire(timeout=1))
        except Timeout:
            raise SkywaveError(
                "This station's studio is already open.", "Use it, or stop it first."
            ) from None
        journal = stack.enter_context(Journal.of(station))
        events = stack.enter_context(closing(Events(station.data_folder / EVENTS_FILE)))
        studio = Studio(station, journal, events)
        watching = asyncio.create_task(studio.watcher.watch())
        stack.push_async_callback(asyncio.wait, [watching])
        stack.callback(watching.cancel)
        stack.push_async_callback(studio.jobs.close)
        yield studio


def _file_times(station: Station) -> list[tuple[str, int]]:
    paths = [station.child(SETTINGS_FILE), *files_in(station.child("djs"), ".toml")]
    return [(path.name, path.stat().st_mtime_ns) for path in paths]
