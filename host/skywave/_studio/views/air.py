"""What a radio plays in an hour, whether that is the schedule, a rerun or music."""

from dataclasses import dataclass
from typing import Self

from skywave._radio.lineup import Lineup, Play
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import HOUR_BLOCKS, HourLayout, Item, seconds_in
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._studio.air.lineups import speaker_of
from skywave._studio.views import Json
from skywave._studio.views.hours import HourView, take_of


@dataclass(frozen=True)
class AirView:
    plays: list[Play]
    layout: HourLayout
    """An item for each play."""

    @classmethod
    def of(cls, lineup: Lineup, hour: int) -> Self:
        plays, position = [], 0
        items: list[Item] = []
        for play in lineup.between(hour, hour + HOUR_SECONDS):
            if blocks := min(play.item.blocks, HOUR_BLOCKS - position):
                fade = play.item.fade_blocks if blocks > play.item.blocks - 2 else 0
                placed = {"start_block": position, "blocks": blocks, "fade_blocks": min(fade, blocks)}
                plays.append(play)
                items.append(play.item.model_copy(update=placed))
                position += blocks
        return cls(plays, HourLayout(hour=hour, items=tuple(items)))

    def outline(self, station: Station, ledger: Ledger) -> Json:
        """For the dial and the transcript. Items are timed in seconds from the top of the hour."""
        hours = {play.hour for play in self.plays if play.hour is not None}
        sources = {hour: HourView.read(station, ledger, hour).outline() for hour in hours}
        items: list[Json] = []
        for play, placed in zip(self.plays, self.layout.items, strict=True):
            if (listed := _as_listed(play, sources)) or not items:
                speaker = speaker_of(play, station, station.dj(ledger.dj))
                origin = {"role": play.role, "from_hour": play.hour, "speaker": speaker}
                items.append({**(listed or _music(play)), **origin, "start": _seconds(placed.start_block)})
            items[-1]["seconds"] = round(_seconds(placed.start_block + placed.blocks) - items[-1]["start"], 2)
        return {
            "hour": self.layout.hour,
            "take": take_of(self.layout),
            "current": all(source["current"] for source in sources.values()),
            "items": items,
        }


def _as_listed(play: Play, sources: dict[int, Json]) -> Json | None:
    """With its words. None for what the schedule lists as a part of the item before."""
    if play.hour is None:
        return _music(play)
    source, start = sources[play.hour], _seconds(play.item.start_block)
    words = {segment["slot"]: segment["text"] for segment in source["segments"]}
    found = (item for item in source["items"] if abs(item["start"] - start) < 0.015)
    return next(({**item, "text": words.get(item["slot"]) or item.get("text", "")} for item in found), None)


def _music(play: Play) -> Json:
    return {"kind": play.item.kind, "title": play.item.title, "slot": None, "text": ""}


def _seconds(blocks: int) -> float:
    return round(seconds_in(blocks), 2)
