"""When the owner's jingles and dramas air."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from skywave._audio.station_files import audio_files, inside_station
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import HOUR_BLOCKS, HourLayout, Item, blocks_in
from skywave._rendering.backtiming import (
    FADE_BLOCKS,
    SHORTEST_PLAY_BLOCKS,
    Break,
    Piece,
    shortened,
)
from skywave._station.dj import Dj
from skywave._station.settings.schedule import WEEKDAYS
from skywave._station.settings.sound import ScheduledDrama
from skywave._station.station import SETTINGS_FILE, Station, as_dj_id
from skywave._support.files import stamp
from skywave.errors import InputError

JINGLES_FOLDER = "jingles"


@dataclass(frozen=True)
class Airing:
    at: int
    """In blocks from the top of the hour."""
    path: Path | None
    """None stands for the built-in jingle."""
    is_drama: bool = False

    @property
    def key(self) -> tuple[int, str]:
        return self.at, stamp(self.path) if self.path else ""


class Recordings:
    def __init__(self, station: Station, dj: Dj) -> None:
        self._station = station
        self._dj = dj
        sound = station.settings.sound
        folder = inside_station(station, JINGLES_FOLDER)
        # A folder named after a DJ holds jingles for that channel alone.
        others = {other.id for other in station.djs} - {dj.id}
        self._jingles = [
            path
            for path in self._files_in(JINGLES_FOLDER)
            if others.isdisjoint(map(as_dj_id, path.parent.relative_to(folder).parts))
        ]
        self._dramas = [
            (drama, self._episodes(drama)) for drama in sound.dramas if station.is_among(dj, drama.djs)
        ]

    def in_hour(self, hour: int) -> list[Airing]:
        count = (
            self._station.settings.sound.jingles_per_hour if self._station.presenter(self._dj, hour) else 0
        )
        jingles: list[Path | None] = [*self._jingles] or [None]
        airings = [
            Airing(HOUR_BLOCKS * n // count, jingles[(hour // HOUR_SECONDS * count + n) % len(jingles)])
            for n in range(count)
        ]
        local = self._station.local_time(hour)
        for drama, episodes in self._dramas:
            # When the clocks go back an hour comes twice, and the episode airs in the first.
            is_now = drama.at.hour == local.hour and not local.fold
            if is_now and WEEKDAYS[local.weekday()] in drama.days and local.date() >= drama.first:
                episode = episodes[_airings_before(drama, local.date()) % len(episodes)]
                airings.append(Airing(blocks_in(drama.at.minute * 60), episode, is_drama=True))
        return airings

    def _files_in(self, folder: str) -> list[Path]:
        found = audio_files(inside_station(self._station, folder))
        return [
            path for path in found if path.is_file() and path.resolve().is_relative_to(self._station.root)
        ]

    def _episodes(self, drama: ScheduledDrama) -> list[Path]:
        if episodes := self._files_in(drama.folder):
            return episodes
        raise InputError(
            f'{SETTINGS_FILE}: "sound.dramas" names the folder "{drama.folder}", which holds no audio files.',
            "Put the episodes in that folder, inside the station folder, or remove that entry.",
        )


def _airings_before(drama: ScheduledDrama, day: date) -> int:
    weeks, days = divmod((day - drama.first).days, 7)
    in_last_week = sum(WEEKDAYS[(drama.first.weekday() + n) % 7] in drama.days for n in range(days))
    return weeks * len(set(drama.days)) + in_last_week


def rest_of_dramas(hour_before: HourLayout) -> list[Item]:
    """What the top of the hour interrupted, taken up from where its fade began."""
    rests = []
    for item in hour_before.items:
        if item.kind == "drama" and item.fade_blocks:
            first = item.first_block + item.blocks - item.fade_blocks
            rest = {"first_block": first, "blocks": item.clip.blocks - first, "fade_blocks": 0}
            rests.append(item.model_copy(update=rest))
    return rests


def with_dramas_cut(breaks: list[Break]) -> list[Break]:
    """A drama stops in time for the hour's other breaks, unless starting a little early lets it finish."""
    breaks, position = list(breaks), 0
    for number, each in enumerate(breaks):
        if (item := each.pieces[0].item).kind == "drama":
            after = sum(
                later.blocks for later in breaks[number + 1 :] if later.pieces[0].item.kind != "drama"
            )
            most = HOUR_BLOCKS - position - after
            room = min(most, HOUR_BLOCKS - each.at - after)
            if item.blocks > min(most, room + 2 * SHORTEST_PLAY_BLOCKS):
                cut = shortened(item, max(room, SHORTEST_PLAY_BLOCKS + FADE_BLOCKS))
                breaks[number] = replace(each, pieces=(Piece(cut),))
        position += breaks[number].blocks
    return breaks
