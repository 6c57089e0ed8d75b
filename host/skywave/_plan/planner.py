"""The running order of an hour, as briefs."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from skywave._music.timetable import Timetable
from skywave._plan.context import in_context
from skywave._plan.outlines import outline_request
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.kinds import BULLETINS, FILLERS, KINDS, Kind
from skywave._records.lore import Knowledge
from skywave._records.outline import Outline, OutlineRequest
from skywave._records.song import Song
from skywave._segments import any_brief, handover, music, news, part_of, time
from skywave._segments.common import Sources
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._world.archive import Archive
from skywave._world.emergencies import FIRST_CALM_HOURS, forget_old_danger
from skywave._world.hour import Hour
from skywave._world.outcomes import forget_the_stale
from skywave._world.pools import fill_pools
from skywave._world.setting import Setting
from skywave._world.state import World
from skywave._world.stories import FIRST_STARTS

# Credit is counted in thousandths of a break, and capped so that a kind with nothing to say cannot hoard it.
_BREAK = 1000
_MOST_CREDIT = 1500
_SHOW_GAP_SECONDS = 20
_WELCOME_GAP_SECONDS = 10
_SONG_SECONDS = 240
# Room for it and one more song.
_FAREWELL_SECONDS = 220

Plan = Callable[[Hour, Sources], Brief | None]
"""A kind's next brief, or None when it has nothing to say."""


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
        show_at: Callable[[int], str | None] | None = None,
    ) -> None:
        archive, room = Archive(knowledge, dj.year, dj.calendar), music.room_for_songs(segments_per_hour)
        self._setting = Setting(station, dj, archive.subjects, seed)
        self.material = self._setting.material
        playlist = music.playlist(songs, self._setting.censor, room)
        self._sources = Sources(archive, playlist, room, show_at or (lambda hour: None))
        self.timetable = Timetable(station, dj, songs)
        any_brief()  # A kind with no module is an error before anything is planned.
        self._plans: dict[Kind, Plan] = {
            kind: part_of(kind, "plan") for kind in ("alert", "show", *BULLETINS, *FILLERS)
        }
        self._breaks = segments_per_hour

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
            brief.model_copy(update={"slot": slot, "at": hour + offset})
            for slot, (brief, offset) in enumerate(self._timed(now) if self._setting.presenter(hour) else ())
        ]
        after = now.world
        after.world_state.weather = self._weather(now)
        after.hours_aired += 1
        after.next_hour = hour + HOUR_SECONDS
        return briefs, after

    def outline_request(self, hour: int) -> OutlineRequest | None:
        return outline_request(self._setting, hour)

    def reintroduce(self, brief: Brief) -> Brief:
        """The same music brief, about a song of the present collection."""
        assert isinstance(brief, music.MusicBrief)
        world = World()
        world.session_memory.turns = dict.fromkeys(self._setting.phrases, brief.turn)
        return music.reintroduce(Hour(self._setting, world, brief.hour), self._sources_in(brief.hour), brief)

    def stand_ins(self, world: World, brief: Brief, count: int) -> Iterator[Brief]:
        """News and adverts that could take a brief's place in its hour. They move nothing on in the world."""
        turns = world.session_memory.turns
        for number in range(count):
            scratch = World(
                hours_aired=world.hours_aired, story_state=world.story_state.model_copy(deep=True)
            )
            scratch.world_state = world.world_state.model_copy(update={"follow_ups": []}, deep=True)
            for story in scratch.story_state.active:
                story.reminder = ""
            hour = Hour(self._setting, scratch, brief.hour)
            hour.dice.seed(f"{brief.at} {number}")
            scratch.session_memory.turns = {deck: hour.dice.randrange(10_000) for deck in sorted(turns)}
            kind: Kind = "advert" if number % 3 == 2 else "news"
            if self._setting.order.share(hour.daypart, kind) and (other := self._plan(kind, hour, [])):
                place = {"slot": brief.slot, "at": brief.at, "catchphrase": None, "aside": None}
                yield in_context(hour, other).model_copy(update=place)

    def _weather(self, hour: Hour) -> str:
        sky = hour.sky.name if hour.sky else ""
        return f"{sky}, {self._setting.degrees(hour.celsius)}" if self._setting.has_seasons else sky

    def _timed(self, hour: Hour) -> list[tuple[Brief, int]]:
        """Each with its seconds past the hour. Handovers come on top of the hour's breaks."""
        welcome = (brief := handover.welcome(hour)) and in_context(hour, brief)
        order = self._running_order(hour)
        timed = list(zip(order, _offsets(order), strict=True))
        if welcome and order[0].kind in ("time", "alert"):
            timed.insert(1, (welcome, _WELCOME_GAP_SECONDS))
        elif welcome:
            timed[:1] = [(welcome, 0), (order[0], _WELCOME_GAP_SECONDS)]
        if farewell := handover.farewell(hour):
            timed.append((in_context(hour, farewell), HOUR_SECONDS - _FAREWELL_SECONDS))
        return timed

    def _running_order(self, hour: Hour) -> list[Brief]:
        order, memory = self._setting.order, hour.world.session_memory
        memory.owed += [
            kind for kind in BULLETINS if order.is_due(kind, hour.local.hour) and kind not in memory.owed
        ]
        has_check = hour.local.hour in order.time_check_hours
        briefs: list[Brief] = []
        if has_check and self._breaks > 1:
            briefs.append(in_context(hour, time.plan(hour, self._sources)))
        if alert := self._plan("alert", hour, briefs):
            briefs.append(in_context(hour, alert))
        if has_check and not briefs:
            return [in_context(hour, self._only_break(hour))]
        if len(briefs) < self._breaks and (show := self._plan("show", hour, briefs)):
            briefs.append(in_context(hour, show))
        while len(briefs) < self._breaks:
            brief = self._bulletin(hour, briefs) or self._filler(hour, briefs)
            memory.last_kind = brief.kind
            briefs += [in_context(hour, each) for each in brief.with_sequel()]
        if briefs[0].kind == "time":
            briefs[0] = time.with_trailer(hour, briefs[0], briefs[1:])
        return briefs

    def _only_break(self, hour: Hour) -> Brief:
        """With one break an hour, the bulletins ride on the time check."""
        check = time.plan(hour, self._sources)
        if not (bulletin := self._bulletin(hour, [])):
            return check
        return check.model_copy(update={"facts": check.facts + bulletin.facts, "lore": bulletin.lore})

    def _bulletin(self, hour: Hour, earlier: list[Brief]) -> Brief | None:
        owed = hour.world.session_memory.owed
        # In an emergency the alerts are the weather and the news.
        if not owed or hour.in_danger:
            return None
        return self._plan(owed.pop(0), hour, earlier)

    def _filler(self, hour: Hour, earlier: list[Brief]) -> Brief:
        """The kind furthest behind its share that has something to say; seldom one twice running."""
        memory = hour.world.session_memory
        shares = {kind: share for kind in FILLERS if (share := self._setting.order.share(hour.daypart, kind))}
        if hour.in_danger:
            shares = {kind: share for kind, share in shares.items() if KINDS[kind].in_danger}
        credit = {kind: memory.credit.get(kind, 0) for kind in shares}
        for kind in sorted(shares, key=lambda kind: (kind == memory.last_kind, -credit[kind] - shares[kind])):
            if brief := self._plan(kind, hour, earlier):
                total = sum(shares.values())
                for each in shares:
                    memory.credit[each] = min(
                        _MOST_CREDIT, credit[each] + round(_BREAK * shares[each] / total)
                    )
                memory.credit[kind] -= _BREAK
                return brief
            # It stays at the head of the queue, and the rest divide the break in their own proportions.
            del shares[kind]
        return news.plan(hour, self._sources) or news.no_news(hour, self._sources)

    def _plan(self, kind: Kind, hour: Hour, earlier: list[Brief]) -> Brief | None:
        before = earlier[-1] if earlier else None
        return self._plans[kind](
            hour,
            replace(self._sources_in(hour.start), before=before, breaks_left=self._breaks - len(earlier)),
        )

    def _sources_in(self, hour: int) -> Sources:
        return replace(self._sources, songs=self.timetable.of(self._sources.songs, hour))


def segments_in(station: Station, dj: Dj, hours: Iterable[int], segments_per_hour: int) -> int:
    """How many those hours are planned with: none for music only, and one more for each handover."""
    total = 0
    for hour in hours:
        before, now, after = (station.presenter(dj, hour + HOUR_SECONDS * step) for step in (-1, 0, 1))
        if now:
            total += segments_per_hour + (not before) + (not after or after.name != now.name)
    return total


def _offsets(briefs: Sequence[Brief]) -> Iterator[int]:
    """Evenly through the hour, but a show follows the time check, and an answer its question."""
    spaced, place, last = sum(not brief.after_one_song for brief in briefs), 0, 0
    for slot, brief in enumerate(briefs):
        if brief.after_one_song:
            yield last + min(_SONG_SECONDS, HOUR_SECONDS // spaced // 2)
            continue
        last = slot * _SHOW_GAP_SECONDS if brief.kind == "show" else place * HOUR_SECONDS // spaced
        place += 1
        yield last
