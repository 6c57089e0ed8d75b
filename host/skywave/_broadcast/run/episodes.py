"""Talk shows on air: which hours have one, and the recording of each episode."""

import asyncio
from collections import defaultdict
from functools import cache

from skywave._records.base import HOUR_SECONDS
from skywave._records.lore import Knowledge
from skywave._records.run import Run
from skywave._records.script import HOUSE, Script
from skywave._segments.show import ShowBrief
from skywave._shows.seating import Routes, routes_beside
from skywave._shows.setup import Occupant
from skywave._shows.shows import DamagedShow, Shows
from skywave._shows.starting import cast_of, first_episode, names_from, new_setup, next_episode
from skywave._shows.transcript import Transcript
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.presets import Preset, as_id, load_preset
from skywave._station.settings.schedule import ScheduledShow
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._support.lanes import Lanes
from skywave._support.progress import Reporter
from skywave._support.seeded import salt_of
from skywave._writing.models.client import ModelClient
from skywave.errors import InputError

# An episode's turns come one after another, and so do a serial's episodes. With lanes to spare they start
# early: while two are recorded, each lane writes about half a day's segments.
FEWEST_JOBS_TO_START_EARLY = 3
HOURS_AHEAD_PER_JOB = 12
MOST_HOURS_AHEAD = 14 * 24
# With fewer, a time check and an alert may leave a show no break.
BREAKS_FOR_CERTAIN = 3
# The least share of an episode's turns that must be fit for air.
LEAST_SPOKEN = 0.5


class Episodes:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        run: Run,
        journal: Journal,
        knowledge: Knowledge,
        *,
        client: ModelClient | None,
        lanes: Lanes,
        jobs: int,
        reporter: Reporter,
        censor: Censor,
    ) -> None:
        self._censor = censor
        self._station = station
        self._dj = dj
        self._run = run
        self._shows = Shows(station, journal)
        self._cast = cache(lambda: cast_of(station, dj, knowledge))
        self._client = None if "show" in station.settings.writer.house_kinds else client
        self._lanes = lanes
        self._reporter = reporter
        self._schedule = [show for show in station.settings.shows if station.is_among(dj, show.djs)]
        # Read now, so that a bad file stops the run before anything is paid for.
        self._presets = {
            as_id(s.preset): load_preset(station, s.preset) for s in self._schedule if self._client
        }
        starts_early = jobs >= FEWEST_JOBS_TO_START_EARLY and run.segments_per_hour >= BREAKS_FOR_CERTAIN
        self._ahead = min(jobs * HOURS_AHEAD_PER_JOB, MOST_HOURS_AHEAD) * HOUR_SECONDS if starts_early else 0
        self._looked_ahead_to = 0
        self._recordings: dict[int, asyncio.Task[Script]] = {}
        self._in_air_order: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._has_explained = False

    @property
    def start_early(self) -> bool:
        """There are shows to record, and other work to do meanwhile."""
        return bool(self._ahead and self._presets)

    def preset_at(self, hour: int) -> str | None:
        """The preset that airs in this hour."""
        scheduled = self._scheduled_at(hour)
        if scheduled and not self._client and not self._has_explained:
            self._has_explained = True
            self._reporter.note("Talk shows need a model, so their hours play the ordinary running order.")
        return as_id(scheduled.preset) if scheduled and self._client else None

    def look_ahead(self, hour: int, last_planned: int, group: asyncio.TaskGroup) -> None:
        """Starts the episodes that the planner will soon ask for. Call it before planning each hour."""
        # Episodes that are planned already come first, and are started by their briefs.
        if self._client and hour > last_planned:
            end = min(self._run.end, hour + self._ahead)
            for later in range(max(hour, self._looked_ahead_to), end, HOUR_SECONDS):
                if preset := self.preset_at(later):
                    self._recordings[later] = group.create_task(self._record(preset, later))
            self._looked_ahead_to = end

    async def script_for(self, brief: ShowBrief) -> Script:
        if brief.hour in self._recordings:
            return await self._recordings.pop(brief.hour)
        return await self._record(brief.show, brief.hour)

    def _scheduled_at(self, hour: int) -> ScheduledShow | None:
        if not self._station.presenter(self._dj, hour):
            return None
        local = self._station.local_time(hour)
        return next((scheduled for scheduled in self._schedule if scheduled.falls_in(local)), None)

    async def _record(self, preset_id: str, hour: int) -> Script:
        try:
            return await self._record_in_order(preset_id, hour)
        except DamagedShow as error:
            self._reporter.warn(f"{error.cause} Its episode is left out.")
            return self._apology()

    async def _record_in_order(self, preset_id: str, hour: int) -> Script:
        async with self._in_air_order[preset_id]:
            earlier = self._shows.store.episodes(self._dj.id, preset_id, hour)
            show = earlier.pop(hour, None)
            if show is None or self._shows.info(show).unfinished:
                preset = self._shows.setup(show).preset if show else self._preset(preset_id)
                if self._client is None or preset is None:
                    return self._apology()
                routes = routes_beside(preset, self._client.routes[0])
                show = show or self._begin(preset_id, preset, routes, hour, list(earlier.values()))
                rank, meter = hour - self._ahead, self._client.meter
                await self._shows.run(
                    show, self._reporter, routes=routes, meter=meter, lanes=self._lanes, rank=rank
                )
        return self._script(show)

    def _preset(self, preset_id: str) -> Preset | None:
        """A show that was planned may have left station.toml since, and its file too."""
        try:
            return self._presets.get(preset_id) or load_preset(self._station, preset_id)
        except InputError as error:
            self._reporter.warn(f"{error.cause} Its episode is left out.")
            return None

    def _begin(self, preset_id: str, preset: Preset, routes: Routes, hour: int, earlier: list[str]) -> str:
        shows, scheduled = self._shows, self._scheduled_at(hour)
        try:
            before = shows.setup(earlier[-1]) if earlier else None
        except DamagedShow as error:
            self._reporter.warn(f"{error.cause} Its series starts again.")
            before = None
        goes_on = before and before.to_be_continued and before.seats.keys() == routes.keys()
        if before and goes_on:
            carried = next_episode(before, before, Transcript(shows.store, earlier[-1]))
            # A serial about what has since been forbidden or removed starts afresh.
            goes_on = not self._censor.objection(f"{before.topic} . {carried[0].recap}")
        episode = before.episode + 1 if before and goes_on else 1
        number = before.season + (not goes_on) if before else 0
        series = salt_of(self._run.seed, self._dj.id, preset_id)
        seats = {name: Occupant(model=route.model, api_base=route.api_base) for name, route in routes.items()}
        names = names_from(self._cast(), series, number)
        setup = new_setup(self._station, self._dj, preset_id, preset, seats, salt_of(series, number), names)
        setup = setup.model_copy(
            update={
                "airs_at": hour,
                "rounds": (scheduled and scheduled.rounds) or preset.rounds,
                "season": number,
                "episode": episode,
                "to_be_continued": preset.serial and episode < preset.season,
            }
        )
        if before and goes_on:
            return shows.add(*next_episode(setup, before, Transcript(shows.store, earlier[-1])))
        return shows.add(*first_episode(setup, series, number))

    def _script(self, show: str) -> Script:
        events = self._shows.events(show)
        turns = [event for event in events if event.kind == "turn"]
        if not turns or len(turns) < LEAST_SPOKEN * sum(event.kind in ("turn", "pass") for event in events):
            self._reporter.warn(
                f"Too little of {show} was fit for air, so it is left out. Try a larger model."
            )
            return self._apology()
        lines = self._shows.lines(show)
        return Script(
            text="\n".join(f"{line.speaker}: {line.text}" for line in lines),
            writer=turns[0].data["writer"],
            lines=tuple(lines),
        )

    def _apology(self) -> Script:
        """The time check may have promised a show."""
        name = self._station.name_on_air(self._dj)
        text = f"Our talk show guests could not be with us after all, so it is back to the music on {name}."
        return Script(text=text, writer=HOUSE)
