"""An hour of the broadcast: its segments as the owner has left them, and its sound."""

import hashlib
from dataclasses import dataclass
from typing import Self

from skywave._broadcast.changes.airing import Airing, words_digest
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.lore import Passage
from skywave._records.programme import HourLayout, Item, seconds_in
from skywave._records.script import Script
from skywave._segments.message import MessageBrief
from skywave._segments.music import MusicBrief
from skywave._segments.show import ShowBrief
from skywave._station.station import Station
from skywave._store.ledger import Ledger, Voiced
from skywave._store.overlays import Overlays
from skywave._studio.views import Json
from skywave.errors import InputError

# The route gives a brief these keys whatever its kind.
_NO_DETAILS: Json = {"recap": (), "announcer": False} | dict.fromkeys(
    ("clock", "song", "previous_song", "story", "rumour", "show")
)


@dataclass(frozen=True)
class SlotView:
    brief: Brief
    written: Script | None
    """As the run wrote it."""
    airing: Script | None
    changed: bool

    @property
    def state(self) -> str:
        if self.airing:
            return "edited" if self.changed else "written"
        return "dropped" if self.changed or self.written else "planned"


@dataclass(frozen=True)
class HourView:
    hour: int
    slots: list[SlotView]
    voiced: Voiced | None
    is_current: bool
    """Its sound has the words that it has now."""

    @classmethod
    def read(cls, station: Station, ledger: Ledger, hour: int) -> Self:
        end = hour + HOUR_SECONDS
        if hour not in ledger.hours(hour, end):
            raise InputError(f"{ledger.dj} has no such hour.", "Choose one from the schedule.")
        aired = Airing(station, station.dj(ledger.dj), ledger).segments(hour)
        edits = Overlays(ledger.journal, ledger.dj).edits(hour, end)
        planned = {brief.slot: (brief, script) for brief, script in ledger.slots(hour, end)}
        slots = []
        for segment in aired:
            brief, (_, written) = segment.brief, planned.pop(segment.brief.slot, (None, None))
            slots.append(SlotView(brief, written, segment.script, (hour, brief.slot) in edits))
        slots += [
            SlotView(brief, script, None, (hour, brief.slot) in edits) for brief, script in planned.values()
        ]
        voiced = ledger.voiced(hour, end).get(hour)
        is_current = voiced is not None and voiced.words == words_digest(aired)
        return cls(hour, sorted(slots, key=lambda slot: slot.brief.at), voiced, is_current)

    @property
    def items(self) -> tuple[Item, ...]:
        return self.voiced.layout.items if self.voiced else ()

    @property
    def take(self) -> str | None:
        return self.voiced and take_of(self.voiced.layout)

    def slot(self, number: int) -> SlotView:
        for slot in self.slots:
            if slot.brief.slot == number:
                return slot
        raise InputError("There is no such segment.", "Choose one from the schedule.")

    def item_of(self, number: int) -> Item | None:
        return next((item for item in self.items if item.slot == number), None)

    def outline(self) -> Json:
        """For the timeline and the transcript. Items are timed in seconds from the top of the hour."""
        items = [
            {
                "kind": item.kind,
                "title": item.title,
                "slot": item.slot,
                "text": item.text,
                "start": round(seconds_in(item.start_block), 2),
                "seconds": round(seconds_in(item.blocks), 2),
            }
            for item in (self.voiced.layout.as_listed() if self.voiced else ())
        ]
        sound = {"take": self.take, "current": self.is_current, "items": items}
        return {"hour": self.hour, **sound, "segments": [self._summary(slot) for slot in self.slots]}

    def details(self, number: int, overlays: Overlays, station: Station, *, for_guest: bool) -> Json:
        """A brief may hold secret lore, and a rejected attempt may have been rejected for telling it."""
        slot = self.slot(number)
        sound = {"take": self.take, "current": self.is_current, "has_sound": bool(self.item_of(number))}
        found = {**self._summary(slot), "hour": self.hour, **sound}
        if for_guest:
            return found
        script = slot.airing or slot.written
        workings = script if script and script.rejections else slot.written
        return {
            **found,
            "writer": script and script.writer,
            "attempts": script and script.attempts,
            "original": slot.written.text if slot.changed and slot.written else None,
            "earlier_words": overlays.earlier_words(self.hour, number),
            "brief": _NO_DETAILS
            | slot.brief.model_dump()
            | {"lore": [passage_view(station, each) for each in slot.brief.lore]},
            "rejections": [attempt.model_dump() for attempt in workings.rejections] if workings else [],
        }

    def _summary(self, slot: SlotView) -> Json:
        brief, item = slot.brief, self.item_of(slot.brief.slot)
        return {
            "slot": brief.slot,
            "at": self.hour + int(seconds_in(item.start_block)) if item else brief.at,
            "kind": brief.kind,
            "subject": _subject(brief),
            "state": slot.state,
            "text": slot.airing.text if slot.airing else "",
        }


def take_of(layout: HourLayout) -> str:
    """Differs whenever the sound does."""
    return hashlib.sha256(layout.model_dump_json().encode()).hexdigest()[:12]


def passage_view(station: Station, passage: Passage) -> Json:
    year = "" if passage.year is None else station.calendar.year_in_words(passage.year)
    return {**passage.model_dump(), "year_in_words": year}


def _subject(brief: Brief) -> str:
    if isinstance(brief, MusicBrief):
        return brief.song.title
    if isinstance(brief, MessageBrief):
        return brief.facts[0]
    return brief.show if isinstance(brief, ShowBrief) else brief.values.get("subject", "")
