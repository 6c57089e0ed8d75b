"""Hands out each hour's briefs: from the journal where it is planned, else freshly planned and committed."""

import asyncio
from collections.abc import Sequence

from skywave._plan.planner import Planner
from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.outline import Outline, OutlineRequest
from skywave._records.script import Script
from skywave._records.song import Song
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._support.lanes import Lanes
from skywave._world.purging import is_clear, purged
from skywave._world.state import World
from skywave._writing.models.client import ModelClient
from skywave._writing.outlines import ask_for_outline, read_outline


class Planning:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        ledger: Ledger,
        planner: Planner,
        client: ModelClient | None,
        lanes: Lanes,
        censor: Censor,
    ) -> None:
        """`censor` knows what was forbidden or removed after the last hour was planned."""
        self._censor = censor
        self._station = station
        self._dj = dj
        self._ledger = ledger
        self._planner = planner
        self._client = client
        self._lanes = lanes
        self._last_planned = ledger.last_planned_hour() or 0
        self._world: World | None = None
        self._outlines: dict[int, asyncio.Task[Outline | None]] = {}
        self._looked_ahead_to = 0

    async def follow_the_collection(self, songs: Sequence[Song], start: int, end: int) -> None:
        """Introductions of songs that may no longer play then get a new song, and so a new script."""
        present, timetable = {song.id for song in songs}, self._planner.timetable
        for hour, slot, song in self._ledger.introductions(start, end):
            if present and (song not in present or timetable.has_rules):
                for brief, _ in self._ledger.slots(hour, hour + HOUR_SECONDS):
                    named = {each.id for each in brief.songs if each}
                    is_barred = bool(named & present - timetable.allowed(hour))
                    if brief.slot == slot and (song not in present or is_barred):
                        await self._ledger.replace_brief(self._planner.reintroduce(brief))

    async def slots(self, hour: int, end: int, group: asyncio.TaskGroup) -> list[tuple[Brief, Script | None]]:
        if hour <= self._last_planned:
            return self._ledger.slots(hour, hour + HOUR_SECONDS)
        self._ask_for_outlines(hour, min(end, hour + DAY_SECONDS), group)
        outline = await self._outlines.pop(hour) if hour in self._outlines else None
        world = self._world or (
            purged(self._ledger.world(self._last_planned), self._censor)
            if self._last_planned
            else self._planner.new_world(hour)
        )
        briefs, self._world = self._planner.plan_hour(world, hour, [outline] if outline else [])
        committed = self._ledger.add_hour(hour, briefs, self._world)
        if self._client:  # Nothing is paid for until its brief is safe.
            await committed
        return [(brief, None) for brief in briefs]

    def _ask_for_outlines(self, start: int, end: int, group: asyncio.TaskGroup) -> None:
        """Ahead of the planner, so that it never has to wait for one while the writers run dry."""
        for hour in range(max(start, self._looked_ahead_to), end, HOUR_SECONDS):
            if self._client and (request := self._planner.outline_request(hour)):
                self._outlines[hour] = group.create_task(self._outline(self._client, request, hour))
        self._looked_ahead_to = end

    async def _outline(self, client: ModelClient, request: OutlineRequest, hour: int) -> Outline | None:
        if journalled := self._ledger.outlines(hour, hour + HOUR_SECONDS):
            outline = journalled[hour]
            return outline if outline and is_clear(outline.acts, self._censor) else None
        local = self._station.local_time(hour)
        async with self._lanes.take(hour - DAY_SECONDS):
            label = f"{self._dj.id} {local:%Y-%m-%d %H:%M} story outline"
            reply = await ask_for_outline(client, request, self._planner.material, label)
            outline = read_outline(reply, request, self._dj, local.year)
            await self._ledger.add_outline(hour, reply, outline)
        return outline
