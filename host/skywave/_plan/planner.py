"""The running order of an hour, as briefs."""

import random
from collections.abc import Callable, Iterable, Sequence

from skywave._plan import clock, forecast, newsroom, talk
from skywave._plan.archive import Archive
from skywave._plan.manner import in_context
from skywave._plan.music import Turntable
from skywave._plan.outlines import outline_request
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief, Kind
from skywave._records.lore import Knowledge
from skywave._records.outline import Outline, OutlineRequest
from skywave._records.song import Song
from skywave._station.dj import Dj
from skywave._station.running_order import FILLERS
from skywave._station.station import Station
from skywave._world.emergencies import FIRST_CALM_HOURS, forget_old_danger, next_alert
from skywave._world.hour import Hour
from skywave._world.outcomes import forget_the_stale
from skywave._world.pools import fill_pools
from skywave._world.setting import Setting, phrases
from skywave._world.state import World
from skywave._world.stories import FIRST_STARTS

# Credit is counted in thousandths of a break, and capped so that a kind with nothing to say cannot hoard it.
_BREAK = 1000
_MOST_CREDIT = 1500
_SHOW_GAP_SECONDS = 20
_FIT_FOR_DANGER: tuple[Kind, ...] = ("music", "lore")


class Planner:
    def __init__(
        self,
        station: Station,
        dj: Dj,
        knowledge: Knowledge,
        songs: Sequence[Song],
        *,
        seed: int,
        segments_per_hour: int,
        show_slots: Callable[[int], str | None] | None = None,
    ) -> None:
        self._archive = Archive(knowledge)
        self._setting = Setting(station, dj, self._archive.subjects, seed)
        self._turntable = Turntable(songs, self._setting.censor, self._archive, segments_per_hour)
        self._breaks = segments_per_hour
        self._show_slots = show_slots

    def new_world(self, hour: int) -> World:
        world = World(next_hour=hour)
        world.story_state.next_start = dict(FIRST_STARTS)
        world.world_state.calm_until = random.Random(self._setting.salt).randint(*FIRST_CALM_HOURS)
        fill_pools(Hour(self._setting, world, hour), ())
        return world

    def plan_hour(
        self, world: World, hour: int, outlines: Iterable[Outline] = ()
    ) -> tuple[list[Brief], World]:
        """The hour's briefs and the world after them. The world that is given stays as it is."""
        now = Hour(self._setting, World.model_validate_json(world.model_dump_json()), hour)
        forget_the_stale(now)
        forget_old_danger(now)
        fill_pools(now, outlines)
        briefs = [
            brief.model_copy(update={"slot": slot, "at": hour + self._offset(brief, slot)})
            for slot, brief in enumerate(self._running_order(now))
        ]
        after = now.world
        after.world_state.weather = f"{now.sky}, {self._setting.degrees(now.celsius)}"
        after.hours_aired += 1
        after.next_hour = hour + HOUR_SECONDS
        return briefs, after

    def outline_request(self, hour: int) -> OutlineRequest | None:
        return outline_request(self._setting, self._setting.station.local_time(hour))

    def reintroduce(self, brief: Brief) -> Brief:
        """The same music brief, about a song of the present collection."""
        world = World()
        world.session_memory.turns = dict.fromkeys(phrases(), brief.turn)
        return self._turntable.reintroduce(Hour(self._setting, world, brief.hour), brief)

    def _offset(self, brief: Brief, slot: int) -> int:
        """A show follows straight on from the time check."""
        return slot * _SHOW_GAP_SECONDS if brief.kind == "show" else slot * HOUR_SECONDS // self._breaks

    def _running_order(self, hour: Hour) -> list[Brief]:
        order, memory = self._setting.order, hour.world.session_memory
        bulletins: tuple[tuple[Kind, tuple[int, ...]], ...] = (
            ("weather", order.weather_hours),
            ("news", order.news_hours),
        )
        memory.owed += [
            kind for kind, hours in bulletins if hour.local.hour in hours and kind not in memory.owed
        ]
        has_check = hour.local.hour in order.time_check_hours
        briefs: list[Brief] = []
        if has_check and self._breaks > 1:
            briefs.append(in_context(hour, clock.time_check(hour)))
        if alert := next_alert(hour):
            briefs.append(in_context(hour, forecast.alert(hour, alert)))
        if has_check and not briefs:
            return [in_context(hour, self._only_break(hour))]
        preset = self._show_slots(hour.start) if self._show_slots else None
        if preset and len(briefs) < self._breaks:
            briefs.append(in_context(hour, talk.show(hour, preset)))
        while len(briefs) < self._breaks:
            brief = self._bulletin(hour) or self._filler(hour, briefs)
            memory.last_kind = brief.kind
            briefs.append(in_context(hour, brief))
        if briefs[0].kind == "time":
            briefs[0] = clock.with_trailer(hour, briefs[0], briefs[1:])
        return briefs

    def _only_break(self, hour: Hour) -> Brief:
        """With one break an hour, the bulletins ride on the time check."""
        check = clock.time_check(hour)
        if not (bulletin := self._bulletin(hour)):
            return check
        return check.model_copy(update={"facts": check.facts + bulletin.facts, "lore": bulletin.lore})

    def _bulletin(self, hour: Hour) -> Brief | None:
        owed = hour.world.session_memory.owed
        # In an emergency the alerts are the weather and the news.
        if not owed or hour.in_danger:
            return None
        return forecast.weather(hour) if owed.pop(0) == "weather" else newsroom.news(hour, self._archive)

    def _filler(self, hour: Hour, earlier: list[Brief]) -> Brief:
        """The kind furthest behind its share that has something to say; seldom one twice running."""
        memory = hour.world.session_memory
        shares = {kind: share for kind in FILLERS if (share := self._setting.order.share(hour.daypart, kind))}
        if hour.in_danger:
            shares = {kind: shares[kind] for kind in _FIT_FOR_DANGER if kind in shares}
        credit = {kind: memory.credit.get(kind, 0) for kind in shares}
        for kind in sorted(shares, key=lambda kind: (kind == memory.last_kind, -credit[kind] - shares[kind])):
            if brief := self._desk(kind, hour, earlier[-1] if earlier else None):
                total = sum(shares.values())
                for each in shares:
                    memory.credit[each] = min(
                        _MOST_CREDIT, credit[each] + round(_BREAK * shares[each] / total)
                    )
                memory.credit[kind] -= _BREAK
                return brief
            # It stays at the head of the queue, and the rest divide the break in their own proportions.
            del shares[kind]
        return newsroom.news(hour, self._archive)

    def _desk(self, kind: Kind, hour: Hour, before: Brief | None) -> Brief | None:
        if kind == "music":
            return self._turntable.introduce(hour, before)
        desks = {"story": talk.story, "gossip": talk.gossip, "lore": talk.lore, "advert": talk.advert}
        return desks.get(kind, newsroom.news)(hour, self._archive)
