"""The station's transmitters, and the voicing that their listeners are waiting for."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._records.base import HOUR_SECONDS
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._studio.air.lineups import Lineups
from skywave._studio.air.playout import Playout
from skywave._studio.air.transmitter import Transmitter
from skywave._studio.jobs import EDITS_LANE, Jobs
from skywave.errors import SkywaveError

_LOOK_SECONDS = 0.5
_RETRY_SECONDS = 120

Change = tuple[str, int, str, str]
"""A DJ, an hour, and digests of the words that its sound has and should have."""


class Channels:
    def __init__(self, station: Callable[[], Station], journal: Journal, jobs: Jobs) -> None:
        self._station = station
        self._journal = journal
        self._jobs = jobs
        self._lineups: dict[str, Lineups] = {}
        self._transmitters: dict[str, Transmitter] = {}
        self._tried: dict[Change, float] = {}

    def lineups(self, dj_id: str) -> Lineups:
        dj = self._station().dj(dj_id).id
        return self._lineups.setdefault(dj, Lineups(self._station, self._journal, dj))

    def transmitter(self, dj_id: str) -> Transmitter:
        station = self._station()
        dj, lineups = station.dj(dj_id).id, self.lineups(dj_id)
        if dj not in self._transmitters:
            new_playout = partial(Playout, lineups.latest, station.clip_folder)
            self._transmitters[dj] = Transmitter(dj, new_playout, lineups.title_of)
        return self._transmitters[dj]

    def name(self, dj: str) -> str:
        host = self._station().dj(dj)
        return f"{host.station}: {host.name}"

    def listeners(self) -> dict[str, int]:
        return {dj: each.listeners for dj, each in self._transmitters.items() if each.listeners}

    def hang_up(self) -> None:
        for transmitter in self._transmitters.values():
            transmitter.hang_up()

    async def voice_changes(self) -> None:
        """A message or request from a terminal is only stored, and would wait for the next sync."""
        seen = None
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if not (djs := list(self.listeners())) or self._jobs.is_busy(EDITS_LANE):
                continue
            with suppress(SkywaveError, OSError):
                version = await asyncio.to_thread(self._journal.version)
                if seen != (state := (version, djs, time.time() // 60)):
                    seen = state
                    self._voice(await asyncio.to_thread(self._changes, djs))

    def _changes(self, djs: list[str]) -> list[Change]:
        """In the hour on air and the next."""
        station, now, changes = self._station(), int(time.time()), []
        for dj in djs:
            ledger = Ledger(self._journal, dj)
            airing = Airing(station, station.dj(dj), ledger)
            for hour, voiced in ledger.voiced(now - HOUR_SECONDS + 1, now + HOUR_SECONDS).items():
                if voiced.words != (words := words_digest(airing.segments(hour))):
                    changes.append((dj, hour, voiced.words, words))
        return changes

    def _voice(self, changes: list[Change]) -> None:
        now = time.monotonic()
        self._tried = {change: at for change, at in self._tried.items() if now - at < _RETRY_SECONDS}
        for change in changes:
            if change not in self._tried:
                self._tried[change] = now
                self._jobs.start(EDITS_LANE, {"job": "voice", "dj": change[0], "hour": change[1]})
