"""What airs in an hour: the accepted scripts with the owner's messages and other changes over them."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.script import OWNER, Script, Segment
from skywave._records.song import Song
from skywave._segments import any_brief, request
from skywave._segments.message import beside
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import Ledger
from skywave._store.overlays import Message, Overlays
from skywave._writing.house import HouseWriter


class Airing:
    def __init__(self, station: Station, dj: Dj, ledger: Ledger) -> None:
        self._station = station
        self._dj = dj
        self._ledger = ledger
        self._overlays = Overlays(ledger.journal, dj.id)

    @cached_property
    def _house(self) -> HouseWriter:
        return HouseWriter(self._station, self._dj)

    def segments(self, hour: int) -> list[Segment]:
        edits = self._overlays.edits(hour, hour + HOUR_SECONDS)
        messages = [message for message in self._overlays.messages() if message.hour == hour]
        aired = []
        for segment in self._ledger.segments(hour, hour + HOUR_SECONDS):
            brief = brief_for(edits.get((hour, segment.brief.slot)), segment.brief)
            segment = segment if brief is segment.brief else Segment(brief=brief, script=segment.script)
            due = [message for message in messages if message.break_at == brief.at]
            read = [
                *(self._reading(each, brief) for each in due if not each.song),
                *self._requests(due, brief),
            ]
            # A time check must stay on the hour, and an introduction next to its song.
            in_break = [*read, segment] if brief.songs[1] else [segment, *read]
            if brief.songs[1] and any(each.song and each.song.id == brief.songs[1].id for each in due):
                in_break = read  # The request is its introduction now.
            for part in in_break:
                if script := edits.get((hour, part.brief.slot), part.script):
                    aired.append(Segment(brief=part.brief, script=script))
        return aired

    def _reading(self, message: Message, other: Brief) -> Segment:
        brief = beside(other, message.slot, message.text)
        text = self._house.word_message(message.text, message.id)
        return Segment(brief=brief, script=Script(text=text, writer=OWNER))

    def _requests(self, due: Sequence[Message], other: Brief) -> Iterator[Segment]:
        by_song: dict[str, list[tuple[Message, Song]]] = {}
        for message in due:
            if message.song:
                by_song.setdefault(message.song.id, []).append((message, message.song))
        for same in by_song.values():
            for number, (message, song) in enumerate(same, 1):
                brief = request.beside(other, message.slot, song, message.text, number < len(same))
                text = self._house.word_request(brief.values, message.id)
                yield Segment(brief=brief, script=Script(text=text, writer=OWNER))


def brief_for(overlay: Script | None, planned: Brief) -> Brief:
    with suppress(ValueError):
        if overlay and overlay.own_brief:
            return any_brief().model_validate_json(overlay.own_brief).root
    return planned


def words_digest(segments: Sequence[Segment]) -> str:
    words = [(segment.brief.slot, segment.script.text) for segment in segments]
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]
