"""Bringing a card up to date, one committed step at a time."""

import dataclasses
import time
from collections.abc import Callable, Mapping

from _skyradio import card
from skywave._radio.sync import priorities
from skywave._radio.sync.card_files import CardFiles
from skywave._radio.sync.priorities import Parcel
from skywave._radio.sync.tables import CardChannel, Name, Tables, write_tables
from skywave._radio.sync.volume import CardFullError

COMMIT_SECONDS = 20


class CardPlan:
    """The channels as the card will have them. `unwanted` ones stay until something can replace them."""

    def __init__(
        self,
        wanted: list[CardChannel],
        on_card: list[CardChannel],
        replace_others: bool,
        now: float,
        withdrawn: Mapping[bytes, frozenset[int]],
    ) -> None:
        self.now = now
        self._withdrawn = withdrawn
        self.hours_withdrawn = 0
        old = {channel.key: channel for channel in on_card}
        self.pairs = []
        for channel in wanted:
            kept = old.pop(channel.key, None)
            hours, music = (dict(kept.hours), dict(kept.music)) if kept else ({}, {})
            self.pairs.append((channel, dataclasses.replace(channel, hours=hours, music=music)))
        stations = {channel.owner for channel in wanted}
        rest = [
            dataclasses.replace(one, hours=dict(one.hours), music=dict(one.music)) for one in old.values()
        ]
        self.retired = [channel for channel in rest if channel.owner in stations]
        others = [channel for channel in rest if channel.owner not in stations]
        self.unwanted, self.guests = (others, []) if replace_others else ([], others)

    @property
    def ours(self) -> list[CardChannel]:
        return [*(channel for _, channel in self.pairs), *self.retired]

    @property
    def channels(self) -> list[CardChannel]:
        return [*self.ours, *self.guests, *self.unwanted]

    def clips(self) -> set[Name]:
        return {name for channel in self.channels for name in channel.clips()}

    def deliver(self, parcel: Parcel) -> None:
        parcel.deliver()
        if parcel.hour:
            self.unwanted = []

    def adopt_music(self, sound: set[Name]) -> None:
        """Songs that came with an hour can fill in too."""
        for wanted, channel in self.pairs:
            channel.music |= {name: blocks for name, blocks in wanted.music.items() if name in sound}

    def _withdraw_redone(self) -> None:
        """Coming hours whose words the log no longer has must not air."""
        for channel in self.ours:
            for start in channel.hours.keys() & self._withdrawn.get(channel.id, ()):
                if channel.hours[start].end > self.now:
                    del channel.hours[start]
                    self.hours_withdrawn += 1

    def expire(self) -> None:
        self._withdraw_redone()
        for wanted, channel in self.pairs:
            channel.hours = priorities.kept_hours(channel.hours, self.now)
            channel.music = {
                name: n for name, n in channel.music.items() if name in wanted.music
            } or channel.music
        oldest = priorities.horizon([], self.now)
        self.retired = [one for one in self.retired if any(hour.end > oldest for hour in one.hours.values())]


class Stocker:
    def __init__(self, files: CardFiles, plan: CardPlan, timezone: str, committed: set[Name]) -> None:
        self._files = files
        self._plan = plan
        self._timezone = timezone
        self._committed = committed
        self._committed_at = -float("inf")

    def stock(self, parcels: list[Parcel], advance: Callable[[float], None]) -> list[Parcel]:
        """Returns the parcels that there was no room for."""
        files = self._files
        expected = {name for parcel in parcels for name in parcel.clips}
        reserve = self._reserve()
        for done, parcel in enumerate(parcels):
            missing = [name for name in parcel.clips if name not in files.sound]
            try:
                if missing and not self._make_room(parcel, files.room_for(missing) + reserve, expected):
                    return parcels[done:]
                for name in missing:
                    files.send_clip(name, advance)
            except CardFullError:  # A power cut can leave the card's own count of free space too high.
                files.remove_all_but(self._committed | self._plan.clips())
                return parcels[done:]
            self._plan.deliver(parcel)
            if missing and parcel.hour and time.monotonic() - self._committed_at >= COMMIT_SECONDS:
                self._plan.adopt_music(files.sound)
                self._commit(tidy=False)
                self._committed_at = time.monotonic()
        return []

    def finish(self) -> Tables:
        """The second commit marks the card tidy, and leaves both states naming files that exist."""
        self._plan.adopt_music(self._files.sound)
        self._plan.expire()
        state, tables = self._files.state, write_tables(self._plan.channels)
        needed = self._plan.clips() | tables.files.keys()
        unchanged = state and state.index == tables.index and tables.files.keys() <= self._files.sound
        if not (unchanged and state and state.tidy and self._files.sizes.keys() <= needed):
            self._commit(tidy=False)
            self._commit(tidy=self._files.remove_all_but(self._committed))
        return tables

    def _commit(self, tidy: bool) -> None:
        tables = write_tables(self._plan.channels)
        if tables.index == card.NO_NAME:
            return
        self._files.commit(tables, self._timezone, self._plan.now, tidy)
        self._committed = self._plan.clips() | tables.files.keys()

    def _reserve(self) -> int:
        """Room for the next commit's tables, while the last one's are still there."""
        tables = write_tables([wanted for wanted, _ in self._plan.pairs]).files.values()
        largest = sorted((self._files.on_card(len(table)) for table in tables), reverse=True)
        return sum(largest) + sum(largest[:3])

    def _make_room(self, parcel: Parcel, needed: int, expected: set[Name]) -> bool:
        files, plan = self._files, self._plan
        if files.free >= needed:
            return True
        kept = set(parcel.clips)
        files.remove_all_but(self._committed | plan.clips() | expected)
        if files.free >= needed:
            return True
        before = [(channel, dict(channel.hours), dict(channel.music)) for channel in plan.channels]
        steps = (
            priorities.sacrifices(plan.ours, plan.unwanted, plan.now, kept) if parcel.essential else iter(())
        )
        while files.free + self._reclaimable(kept) < needed:
            if next(steps, StopIteration) is StopIteration:
                for channel, hours, music in before:
                    channel.hours, channel.music = hours, music
                return False
        self._commit(tidy=False)
        files.remove_all_but(self._committed | kept)
        return True

    def _reclaimable(self, kept: set[Name]) -> int:
        spare = self._files.sizes.keys() - self._plan.clips() - kept
        return sum(self._files.on_card(self._files.sizes[name]) for name in spare if name[6] == card.CLIP)
