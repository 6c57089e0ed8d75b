"""The broadcast as it will be heard, script by script."""

from collections.abc import Iterator
from datetime import datetime

from skywave._broadcast.airing import Airing, words_digest
from skywave._records.base import HOUR_SECONDS, Record
from skywave._records.brief import Kind, RumourMark, StoryMark
from skywave._records.programme import BLOCK_SAMPLES, SAMPLE_RATE
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import END_OF_TIME, Ledger


class LogEntry(Record):
    dj: str
    at: datetime
    """In station time. Once the hour is voiced, this is when the words really start."""
    kind: Kind
    text: str
    writer: str
    attempts: int
    lore: tuple[str, ...]
    story: StoryMark | None
    rumour: RumourMark | None
    hour: int
    slot: int
    voiced: bool


def djs_on_air(station: Station) -> list[Dj]:
    """Those who have a broadcast."""
    with Journal.of(station) as journal:
        return [dj for dj in station.djs if Ledger(journal, dj.id).run()]


def read_log(
    station: Station, dj_id: str | None = None, start: int = 0, end: int = END_OF_TIME
) -> Iterator[LogEntry]:
    """One DJ's scripts in air order, for the hours that begin from `start` and before `end`."""
    dj = station.dj(dj_id)
    with Journal.of(station) as journal:
        yield from log_entries(station, dj, Ledger(journal, dj.id), start, end)


def log_entries(station: Station, dj: Dj, ledger: Ledger, start: int, end: int) -> Iterator[LogEntry]:
    airing = Airing(station, dj, ledger)
    for hour in ledger.hours(start, end):
        segments = airing.segments(hour)
        voiced = ledger.voiced(hour, hour + HOUR_SECONDS).get(hour)
        items = voiced.layout.items if voiced and voiced.words == words_digest(segments) else ()
        starts = {
            item.slot: hour + item.start_block * BLOCK_SAMPLES // SAMPLE_RATE for item in reversed(items)
        }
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
                story=brief.story,
                rumour=brief.rumour,
                hour=hour,
                slot=brief.slot,
                voiced=brief.slot in starts,
            )
