"""Putting an hour back on time, once its links have turned out longer or shorter than was allowed for."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from skywave._music.rotation import Playable
from skywave._records.programme import HOUR_BLOCKS, Item
from skywave._rendering.backtiming import FADE_BLOCKS, SHORTEST_PLAY_BLOCKS, shortened, song_item

# What gives way, in turn, and how much of each is spared. None stands for any kind.
_CUTS = ((("song",), SHORTEST_PLAY_BLOCKS), (("song", "drama"), FADE_BLOCKS), (None, 1))


def retimed(items: Sequence[Item], songs: Mapping[str, Playable]) -> list[Item] | None:
    """End to end, with the time checks where they were. None if the songs are too short for that."""
    fixed = [(place, item.start_block) for place, item in enumerate(items) if place and item.kind == "time"]
    timed = []
    for (first, position), (last, end) in pairwise([(0, 0), *fixed, (len(items), HOUR_BLOCKS)]):
        stretch = list(items[first:last])
        if not _fit(stretch, end - position, songs):
            return None
        for item in stretch:
            timed.append(item.model_copy(update={"start_block": position}))
            position += item.blocks
    return timed


def _fit(stretch: list[Item], blocks: int, songs: Mapping[str, Playable]) -> bool:
    """The last song takes up the difference where it can, since that one is mostly faded anyway."""
    excess = sum(item.blocks for item in stretch) - blocks
    for kinds, least in _CUTS:
        for place, item in reversed(list(enumerate(stretch))):
            if excess < 0 and item.song:
                song = songs[item.song]
                whole = song_item(song, item.first_block - song.head)
                stretch[place] = shortened(whole, item.blocks - excess)
            elif excess > 0 and (kinds is None or item.kind in kinds):
                stretch[place] = shortened(item, max(least, item.blocks - excess))
            excess += stretch[place].blocks - item.blocks
    return excess == 0
