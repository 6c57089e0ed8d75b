"""An aircheck: all of the talk, and a few seconds of everything else.

It is a list of hours with the music cut short. Each item keeps the time at which it aired.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby

from skywave._records.programme import Clip, HourLayout, Item, blocks_in

_SNIPPET_BLOCKS = blocks_in(2)
_HIGHLIGHT_SNIPPET_BLOCKS = blocks_in(5)
_FADE_BLOCKS = blocks_in(1)
_RECORDINGS = ("song", "jingle", "drama")


def aircheck(hours: Iterable[HourLayout]) -> list[HourLayout]:
    """A recording that comes round again is left out, but for a fade where that parts two breaks."""
    heard: set[Clip] = set()
    follows_talk, shortened = False, []
    for layout in hours:
        kept = []
        for item in layout.items:
            is_talk = item.kind not in _RECORDINGS
            if is_talk or item.clip not in heard or (follows_talk and item.kind != "jingle"):
                kept.append(_cut(item, _FADE_BLOCKS if item.clip in heard else _SNIPPET_BLOCKS))
                heard.add(item.clip)
                follows_talk = is_talk
        shortened.append(HourLayout(hour=layout.hour, items=tuple(kept)))
    return shortened


def highlights(hours: Sequence[HourLayout], seconds: float, kinds: Sequence[str]) -> list[HourLayout]:
    """An aircheck of that length, with one of each of those kinds if it can, and then whatever else fits."""
    aired = [(layout.hour, item) for layout in hours for item in layout.items]
    items, room = [item for _, item in aired], blocks_in(seconds)
    # A break keeps the songs on either side, which it may name.
    runs = (
        list(run) for is_song, run in groupby(range(len(items)), lambda n: bool(items[n].song)) if not is_song
    )
    breaks = [range(max(0, run[0] - 1), min(len(items), run[-1] + 2)) for run in runs]
    firsts = [
        next((each for each in breaks if any(items[n].kind == kind for n in each)), ()) for kind in kinds
    ]
    scripted = [each for each in breaks if any(items[n].slot is not None for n in each)]

    def length(places: Iterable[int], snippet: int) -> int:
        return sum(_cut(items[n], snippet).blocks for n in places)

    kept: set[int] = set()
    for each in (*firsts, *scripted, *breaks):
        if length(kept.union(each), _HIGHLIGHT_SNIPPET_BLOCKS) <= room:
            kept.update(each)
    # The songs share what time is left.
    snippet = bisect_left(range(room), room, key=lambda blocks: length(kept, blocks))
    return [
        HourLayout(hour=hour, items=tuple(_cut(items[n], snippet) for n in places))
        for hour, places in groupby(sorted(kept), lambda n: aired[n][0])
    ]


def _cut(item: Item, blocks: int) -> Item:
    if item.kind not in _RECORDINGS or item.blocks <= blocks:
        return item
    return item.model_copy(update={"blocks": blocks, "fade_blocks": min(blocks, _FADE_BLOCKS)})
