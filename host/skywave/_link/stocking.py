"""Bringing a card up to date, one committed step at a time."""

import dataclasses
import time
from collections.abc import Callable, Mapping

from _skyradio import card
from skywave._link import planner
from skywave._link.lineup import Name, Strand, Tables, write_tables
from skywave._link.planner import Parcel
from skywave._link.shelf import Shelf
from skywave._link.volume import CardFullError

COMMIT_SECONDS = 20


class Draft:
    """The channels as the card will have them. `unwanted` ones stay until something can replace them."""

    def __init__(
        self,
        wanted: list[Strand],
        on_card: list[Strand],
        replace_others: bool,
        now: float,
        withdrawn: Mapping[bytes, frozenset[int]],
    ) -> None:
        self.now = now
        self._withdrawn = withdrawn
        self.hours_withdrawn = 0
        old = {strand.key: strand for strand in on_card}
        self.pairs = []
        for strand in wanted:
            kept = old.pop(strand.key, None)
            hours, music = (dict(kept.hours), dict(kept.music)) if kept else ({}, {})
            self.pairs.append((strand, dataclasses.replace(strand, hours=hours, music=music)))
        stations = {strand.owner for strand in wanted}
        rest = [
            dataclasses.replace(one, hours=dict(one.hours), music=dict(one.music)) for one in old.values()
        ]
        self.retired = [strand for strand in rest if strand.owner in stations]
        others = [strand for strand in rest if strand.owner not in stations]
        self.unwanted, self.guests = (others, []) if replace_others else ([], others)

    @property
    def ours(self) -> list[Strand]:
        return [*(strand for _, strand in self.pairs), *self.retired]

    @property
    def strands(self) -> list[Strand]:
        return [*self.ours, *self.guests, *self.unwanted]

    def clips(self) -> set[Name]:
        return {name for strand in self.strands for name in strand.clips()}

    def deliver(self, parcel: Parcel) -> None:
        parcel.deliver()
        if parcel.hour:
            self.unwanted = []

    def adopt_music(self, sound: set[Name]) -> None:
        """Songs that came with an hour can fill in too."""
        for wanted, strand in self.pairs:
            strand.music |= {name: blocks for name, blocks in wanted.music.items() if name in sound}

    def _withdraw_redone(self) -> None:
        """Coming hours whose words the log no longer has must not air."""
        for strand in self.ours:
            for start in strand.hours.keys() & self._withdrawn.get(strand.id, ()):
                if strand.hours[start].end > self.now:
                    del strand.hours[start]
                    self.hours_withdrawn += 1

    def expire(self) -> None:
        self._withdraw_redone()
        for wanted, strand in self.pairs:
            oldest = planner.horizon(list(strand.hours.values()), self.now)
            newest = sorted(strand.hours)[-planner.PLAYABLE_HOURS :]
            strand.hours = {
                at: hour for at, hour in strand.hours.items() if hour.end > oldest or at in newest
            }
            strand.music = {
                name: n for name, n in strand.music.items() if name in wanted.music
            } or strand.music
        oldest = planner.horizon([], self.now)
        self.retired = [one for one in self.retired if any(hour.end > oldest for hour in one.hours.values())]


class Stocker:
    def __init__(self, shelf: Shelf, draft: Draft, timezone: str, committed: set[Name]) -> None:
        self._shelf = shelf
        self._draft = draft
        self._timezone = timezone
        self._committed = committed
        self._committed_at = -float("inf")

    def stock(self, parcels: list[Parcel], advance: Callable[[float], None]) -> list[Parcel]:
        """Returns the parcels that there was no room for."""
        shelf = self._shelf
        expected = {name for parcel in parcels for name in parcel.clips}
        reserve = self._reserve()
        for done, parcel in enumerate(parcels):
            missing = [name for name in parcel.clips if name not in shelf.sound]
            try:
                if missing and not self._make_room(parcel, shelf.room_for(missing) + reserve, expected):
                    return parcels[done:]
                for name in missing:
                    shelf.send_clip(name, advance)
            except CardFullError:  # A power cut can leave the card's own count of free space too high.
                shelf.remove_all_but(self._committed | self._draft.clips())
                return parcels[done:]
            self._draft.deliver(parcel)
            if missing and parcel.hour and time.monotonic() - self._committed_at >= COMMIT_SECONDS:
                self._draft.adopt_music(shelf.sound)
                self._commit(tidy=False)
                self._committed_at = time.monotonic()
        return []

    def finish(self) -> Tables:
        """The second commit marks the card tidy, and leaves both states naming files that exist."""
        self._draft.adopt_music(self._shelf.sound)
        self._draft.expire()
        state, tables = self._shelf.state, write_tables(self._draft.strands)
        needed = self._draft.clips() | tables.files.keys()
        unchanged = state and state.index == tables.index and tables.files.keys() <= self._shelf.sound
        if not (unchanged and state and state.tidy and self._shelf.sizes.keys() <= needed):
            self._commit(tidy=False)
            self._commit(tidy=self._shelf.remove_all_but(self._committed))
        return tables

    def _commit(self, tidy: bool) -> None:
        tables = write_tables(self._draft.strands)
        if tables.index == card.NO_NAME:
            return
        self._shelf.commit(tables, self._timezone, self._draft.now, tidy)
        self._committed = self._draft.clips() | tables.files.keys()

    def _reserve(self) -> int:
        """Room for the next commit's tables, while the last one's are still there."""
        tables = write_tables([wanted for wanted, _ in self._draft.pairs]).files.values()
        largest = sorted((self._shelf.on_card(len(table)) for table in tables), reverse=True)
        return sum(largest) + sum(largest[:3])

    def _make_room(self, parcel: Parcel, needed: int, expected: set[Name]) -> bool:
        shelf, draft = self._shelf, self._draft
        if shelf.free >= needed:
            return True
        kept = set(parcel.clips)
        shelf.remove_all_but(self._committed | draft.clips() | expected)
        if shelf.free >= needed:
            return True
        before = [(strand, dict(strand.hours), dict(strand.music)) for strand in draft.strands]
        steps = (
            planner.sacrifices(draft.ours, draft.unwanted, draft.now, kept) if parcel.essential else iter(())
        )
        while shelf.free + self._reclaimable(kept) < needed:
            if next(steps, StopIteration) is StopIteration:
                for strand, hours, music in before:
                    strand.hours, strand.music = hours, music
                return False
        self._commit(tidy=False)
        shelf.remove_all_but(self._committed | kept)
        return True

    def _reclaimable(self, kept: set[Name]) -> int:
        spare = self._shelf.sizes.keys() - self._draft.clips() - kept
        return sum(self._shelf.on_card(self._shelf.sizes[name]) for name in spare if name[6] == card.CLIP)
