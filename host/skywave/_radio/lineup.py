"""What a radio that was synced today plays at any moment. The firmware's own chooser decides."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import SimpleNamespace
from typing import Any, Literal, cast

from _skyradio import card
from _skyradio.cues import Chooser
from _skyradio.guide import Guide
from skywave._radio.sync.priorities import kept_hours
from skywave._radio.sync.tables import CardChannel, Hour, card_hour, clip_name, table_name, write_tables
from skywave._records.programme import HOUR_BLOCKS, Clip, HourLayout, Item

Role = Literal["live", "rerun", "filler"]

# Half a block: past the rounding of an item's end, and the 11 ms that an hour has left over.
_NUDGE_MS = 15
_EPOCH_MS = 1000 * card.EPOCH
_MOST_TRIES = 8


@dataclass(frozen=True)
class Play:
    role: Role
    item: Item
    """Cut to what is heard of it."""
    start_ms: int
    end_ms: int
    """Both count from 1970."""
    hour: int | None
    """The hour that it was laid out in. None for music that fills in."""

    @property
    def next_ms(self) -> int:
        """When to ask what follows."""
        return self.end_ms + _NUDGE_MS


class Lineup:
    """An hour's layout is asked for only when it is needed, since reading a month takes a second or so."""

    def __init__(
        self,
        hours: Sequence[int],
        layout_of: Callable[[int], HourLayout | None],
        music: Sequence[Item],
        now: float,
        has_audio: Callable[[Clip], bool] = lambda clip: True,
    ) -> None:
        """`hours` are the starts of those that have a layout, and `now` decides which are too old to keep."""
        self._has_audio = has_audio
        self._songs = {clip_name(song.clip): song for song in music}
        whole_hour = (card.Item(0, 0, HOUR_BLOCKS, 0, 0, card.SONG, card.NO_NAME, b""),)
        outline = kept_hours({start: Hour(start, whole_hour) for start in hours}, now)
        lengths = {name: song.clip.blocks for name, song in self._songs.items()}
        self._guide = _Guide(CardChannel(b"", b"", b"", b"", outline, lengths), cache(layout_of))

    def at(self, moment_ms: int) -> Play | None:
        """None where there is not even music."""
        guide, (day, ms) = self._guide, divmod(moment_ms - _EPOCH_MS, card.DAY_MS)
        chooser = Chooser(guide.storage, guide)
        chooser.tune("")
        for _ in range(_MOST_TRIES):
            cue = chooser.choose(day, ms, True, True)
            if cue.role == "notice":
                break
            hour, item = (None, self._songs[cue.clip]) if cue.role == "filler" else guide.found
            if self._has_audio(item.clip):
                cut = {"first_block": cue.first_block, "blocks": cue.blocks, "fade_blocks": cue.fade_blocks}
                end_ms = moment_ms - ms + cue.ends_ms
                start_ms = end_ms - card.blocks_to_ms(cue.blocks)
                return Play(cue.role, item.model_copy(update=cut), start_ms, end_ms, hour)
            chooser.avoid(cue.clip, day)
        return None

    def between(self, start: float, end: float) -> Iterator[Play]:
        """In seconds since 1970. The last may run over."""
        moment_ms = round(1000 * start)
        while moment_ms < 1000 * end and (play := self.at(moment_ms)):
            yield play
            moment_ms = play.next_ms


def as_music(clip: Clip, title: str = "") -> Item:
    return Item(kind="song", title=title, clip=clip, start_block=0, blocks=clip.blocks)


class _Guide(Guide):
    """Reads tables from memory. Each hour is one item in them, until the firmware looks into it."""

    found: tuple[int, Item]
    """The last item that it was given, and its hour."""

    def __init__(self, channel: CardChannel, layout_of: Callable[[int], HourLayout | None]) -> None:
        tables = write_tables([channel])
        self.storage = cast(Any, SimpleNamespace(state=replace(tables, files={}), condition="ready"))
        self._files = tables.files
        self._layout_of = layout_of
        super().__init__(self.storage)

    def read(self, name: bytes, reader: Callable[[Any], Any]) -> Any:
        return reader(io.BytesIO(self._files[name]))

    def item(self, entry: card.Day | None, ms: int) -> tuple[Any, int]:
        whole_hour, until = super().item(entry, ms)
        if not (entry and whole_hour):
            return None, until
        layout = self._layout_of(
            card.EPOCH + (entry.number * card.DAY_MS + card.starts_ms(whole_hour)) // 1000
        )
        if layout is None:
            return None, until
        hour = card_hour(layout)
        name = table_name(table := hour.table(entry.number))
        self._files[name] = table
        item, item_until = super().item(entry._replace(schedule=name, items=len(hour.items)), ms)
        if item:
            ours = (each for each in layout.items if each.blocks and each.start_block == item.start_block)
            self.found = layout.hour, next(ours)
        return item, min(until, item_until)
