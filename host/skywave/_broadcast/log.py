"""The broadcast as it will be heard, script by script."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from pydantic import Field

from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._broadcast.run.time_checks import wrong_time_zone
from skywave._broadcast.strays import stray_warnings
from skywave._records.base import HOUR_SECONDS, Record
from skywave._records.brief import RumourMark, StoryMark, ThreadMark
from skywave._records.kinds import Kind
from skywave._records.programme import HourLayout, seconds_in
from skywave._segments.gossip import GossipBrief
from skywave._segments.monologue import MonologueBrief
from skywave._segments.story import StoryBrief
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._support.progress import SILENT, Reporter


class LogEntry(Record):
    dj: str
    at: datetime
    """In station time. Once the hour is voiced, this is when the words really start."""
    kind: Kind | Literal["link"]
    text: str
    writer: str
    attempts: int
    lore: tuple[str, ...]
    story: StoryMark | None
    rumour: RumourMark | None
    hour: int
    slot: int | None
    """None for a link."""
    voiced: bool
    presenter: str | None = Field(None, exclude_if=lambda presenter: not presenter)
    """The id of whoever has the shift, if it is not the channel's own DJ."""
    thread: ThreadMark | None = Field(None, exclude_if=lambda thread: not thread)


def djs_on_air(station: Station) -> list[Dj]:
    """Those who have a broadcast."""
    with Journal.of(station) as journal:
        return [dj for dj in station.djs if Ledger(journal, dj.id).run()]


def read_log(
    station: Station,
    dj_id: str | None = None,
    start: int = 0,
    end: int = END_OF_TIME,
    reporter: Reporter = SILENT,
) -> Iterator[LogEntry]:
    """One DJ's scripts in air order, for the hours that begin from `start` and before `end`."""
    dj = station.dj(dj_id)
    with Journal.of(station, reporter) as journal:
        yield from log_entries(station, dj, Ledger(journal, dj.id), start, end)


def log_warnings(station: Station, *, ended_too: bool = True) -> list[str]:
    """What the scripts themselves do not show."""
    with Journal.of(station) as journal:
        wrong = (wrong_time_zone(station, Ledger(journal, dj.id)) for dj in station.djs)
        return [*stray_warnings(station, journal, ended_too=ended_too), *map(str, filter(None, wrong))]


def start_times(layout: HourLayout) -> dict[int | None, int]:
    """By slot."""
    items = reversed(layout.items)
    return {item.slot: layout.hour + int(seconds_in(item.start_block)) for item in items}


def log_entries(station: Station, dj: Dj, ledger: Ledger, start: int, end: int) -> Iterator[LogEntry]:
    airing = Airing(station, dj, ledger)
    for hour in ledger.hours(start, end):
        segments = airing.segments(hour)
        voiced = ledger.voiced(hour, hour + HOUR_SECONDS).get(hour)
        starts = start_times(voiced.layout) if voiced and voiced.words == words_digest(segments) else {}
        for segment in segments:
            brief, script = segment.brief, segment.script
            yield LogEntry(
                dj=dj.id,
                at=station.local_time(starts.get(brief.slot, brief.at)),
                kind=brief.kind,
                text=script.text,
                writer=script.writer,
                attempts=script.attempts,
                lore=tuple(dict.fromkeys(passage.title for passage in brief.lore)),
                story=brief.story if isinstance(brief, StoryBrief) else None,
                rumour=brief.rumour if isinstance(brief, GossipBrief) else None,
                hour=hour,
                slot=brief.slot,
                voiced=brief.slot in starts,
                presenter=brief.presenter.id if brief.presenter else None,
                thread=brief.thread if isinstance(brief, MonologueBrief) else None,
            )
