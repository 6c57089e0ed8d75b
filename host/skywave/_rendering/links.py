"""Links: the few words between songs that keep the DJ from being away for long."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Protocol

from skywave._audio.mixing import Opening
from skywave._language.sentences import sentences
from skywave._music.rotation import Playable, Rotation
from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import Clip, HourLayout, Item, blocks_in
from skywave._records.song import Song
from skywave._rendering.backtiming import Break, entered_at, fill_hour
from skywave._rendering.link_words import LinkWords
from skywave._rendering.retiming import retimed
from skywave._station.station import Station
from skywave._support.tasks import gather_or_cancel
from skywave._world.hour import daypart_of

WAKING_HOURS = range(7, 23)
# By day and by night. Eight keeps a minute in hand against the nine that are promised.
_MINUTES_AWAY = {"regular": (8, 12), "chatty": (4, 8)}
# A part's breaths take as long as this many characters do.
_BREATH_CHARACTERS = 9
_BLOCKS_PER_CHARACTER = blocks_in(60) / 1050
# A link that runs over costs the last song a moment. One that falls short may cost the hour another try.
_GUESS_LOW = 0.93


def longest_away(station: Station, hour: int) -> int | None:
    """In blocks. None where there are no links."""
    if station.settings.talk not in _MINUTES_AWAY:
        return None
    by_day, by_night = _MINUTES_AWAY[station.settings.talk]
    is_waking = any(station.local_time(at).hour in WAKING_HOURS for at in (hour, hour + HOUR_SECONDS - 1))
    return blocks_in(60 * (by_day if is_waking else by_night))


class Shelf(Protocol):
    """What links need to know of the songs."""

    def song(self, song_id: str) -> Song: ...
    def opening(self, song: Playable) -> Opening | None: ...
    def place(self, items: Iterable[Item]) -> None: ...


Part = tuple[str, Opening | None]
"""Words, and what plays under their end."""


@dataclass(frozen=True)
class Occasion:
    """What an hour's links go by."""

    hour: int
    longest_away: int
    daypart: str
    is_grave: bool
    """There is an emergency, so the DJ keeps to the facts."""

    @classmethod
    def of(cls, station: Station, hour: int, is_grave: bool) -> "Occasion | None":
        away = longest_away(station, hour)
        return None if away is None else cls(hour, away, daypart_of(station.local_time(hour).hour), is_grave)


class HourLinks:
    """The songs decide the links' words, and the words decide how much time the songs have.

    So the hour is filled with links of a guessed length, and put back on time once they are voiced.
    """

    def __init__(
        self,
        occasion: Occasion,
        words: LinkWords,
        shelf: Shelf,
        speak: Callable[[str, Opening | None], Awaitable[Clip]],
        earlier: Iterable[HourLayout],
    ) -> None:
        self.longest_away = occasion.longest_away
        self._occasion = occasion
        self._words = words
        self._shelf = shelf
        self._speak = speak
        self._clips: dict[Part, Clip] = {}
        self._heard = [(item.text, item.blocks) for layout in earlier for item in layout.items if item.text]
        self._pace = self._measured_pace()

    async def fill(
        self, breaks: Sequence[Break], songs: Sequence[Playable], rotation: Callable[[], Rotation]
    ) -> list[Item]:
        named = (piece.song for each in breaks for piece in each.pieces if piece.song)
        by_id = {song.id: song for song in (*songs, *named)}
        # Each try leaves fewer lengths to guess, and one with none to guess cannot fail.
        while True:
            items = await self._voiced(fill_hour(breaks, rotation(), self), by_id)
            if timed := retimed(items, by_id):
                return timed

    def link(
        self, so_far: Sequence[Item], before: Playable | None, after: Playable | None
    ) -> tuple[list[Item], int]:
        hour, is_grave = self._occasion.hour, self._occasion.is_grave

        def naming(rule: str, song: Playable | None) -> str:
            plays = sum(item.song == song.id for item in so_far) if song else 0
            return self._words.naming(rule, self._shelf.song(song.id), hour, plays) if song else ""

        back, ahead = naming("link.was" if is_grave else "link.back", before), naming("link.next", after)
        number = sum(kind == "link" for kind, _ in groupby(item.kind for item in so_far))
        rules = ("link.station", *(() if is_grave else ("link.remark", f"link.{self._occasion.daypart}")))
        # One aside is enough for a link, and some have none.
        has_room = len(sentences(back)) < 2 and number % 4 != 3
        remark = self._words.remark(rules, hour, number) if has_room or not (back or ahead) else ""
        if not (texts := [text for text in (back, remark, ahead) if text]):
            return [], 0
        opening = self._shelf.opening(after) if after else None
        items = [self._item((text, None)) for text in texts[:-1]] + [self._item((texts[-1], opening))]
        return items, opening.blocks_under(items[-1].blocks) if opening else 0

    def _item(self, part: Part) -> Item:
        text = part[0]
        guess = round((len(text) + _BREATH_CHARACTERS) * self._pace * _GUESS_LOW)
        clip = self._clips.get(part) or Clip(digest="", blocks=max(1, guess))
        return Item(kind="link", title="Link", clip=clip, start_block=0, blocks=clip.blocks, text=text)

    async def _voiced(self, items: list[Item], songs: Mapping[str, Playable]) -> list[Item]:
        parts: dict[int, Part] = {}
        for place, (item, after) in enumerate(pairwise(items)):
            if item.kind == "link":
                parts[place] = item.text, self._shelf.opening(songs[after.song]) if after.song else None
        self._shelf.place(items)
        new = [part for part in dict.fromkeys(parts.values()) if part not in self._clips]
        self._clips.update(zip(new, await gather_or_cancel(self._speak(*part) for part in new), strict=True))
        self._heard += [(part[0], self._clips[part].blocks) for part in new]
        self._pace = self._measured_pace()
        for place, (text, opening) in parts.items():
            items[place], after = self._item((text, opening)), items[place + 1]
            if opening and after.song:
                under = opening.blocks_under(items[place].blocks)
                items[place + 1] = entered_at(after, songs[after.song], under)
        return items

    def _measured_pace(self) -> float:
        characters = sum(len(text) + _BREATH_CHARACTERS for text, _ in self._heard)
        return sum(blocks for _, blocks in self._heard) / characters if characters else _BLOCKS_PER_CHARACTER
