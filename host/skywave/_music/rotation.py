"""Choosing songs so that each one, and each artist, comes round as seldom as the collection allows."""

import copy
import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from skywave._records.base import HOUR_SECONDS
from skywave._records.programme import HOUR_BLOCKS, Clip, HourLayout

# An hour needs a few dozen songs at most, so a large collection is cut down once and not for every choice.
_SHORTLIST = 240
_ARTISTS_APART = 6


@dataclass(frozen=True)
class Playable:
    id: str
    title: str
    artist: str
    """Folded for comparing, and empty if unknown."""
    clip: Clip
    head: int = 0
    tail: int = 0
    """The blocks at each end of the clip that are too faint to air."""

    @property
    def blocks(self) -> int:
        return self.clip.blocks - self.head - self.tail


class Rotation:
    """One hour's choices. Positions are in blocks from the top of that hour."""

    def __init__(
        self,
        songs: Sequence[Playable],
        seed: str,
        hour: int,
        earlier: Iterable[HourLayout],
        kept: Iterable[str],
    ) -> None:
        """`kept` are the songs of the layout that this one replaces, in order."""
        by_id: Mapping[str, Playable] = {song.id: song for song in songs}
        self._random = random.Random(seed)
        self._last_played: dict[str, int] = {}
        self._artists: list[str] = []
        self._promised: list[tuple[int, Playable]] = []
        self.requested: set[str] = set()
        """Ids. These are never chosen, if there is anything else."""
        self.last_id: str | None = None
        self.kept = [by_id[song_id] for song_id in kept if song_id in by_id]
        for layout in sorted(earlier, key=lambda layout: layout.hour):
            top = (layout.hour - hour) // HOUR_SECONDS * HOUR_BLOCKS
            for item in layout.items:
                if item.song and item.song in by_id:
                    self.play(by_id[item.song], top + item.start_block)
        shuffled = self._random.sample(songs, len(songs))
        self._songs = sorted(shuffled, key=lambda song: -self._distance(song, 0))[:_SHORTLIST]
        self._artists_apart = min(_ARTISTS_APART, max(1, len({song.artist for song in self._songs}) // 2))

    def another_try(self) -> "Rotation":
        """A copy that will choose differently, and whose plays leave this one as it is."""
        other = copy.copy(self)
        other._last_played, other._artists = dict(self._last_played), self._artists[-_ARTISTS_APART:]
        other._promised, other.kept = list(self._promised), list(self.kept)
        return other

    def promise(self, song: Playable, position: int) -> None:
        """A DJ names this song at about that position, so other plays keep away from it."""
        self._promised.append((position, song))

    def play(self, song: Playable, position: int) -> None:
        self._last_played[song.id] = position
        self._artists.append(song.artist)
        self.last_id = song.id

    def keep_promise(self, song: Playable, position: int) -> None:
        self._promised.remove(next(promise for promise in self._promised if promise[1] == song))
        if song.id in self.requested:
            self.kept = [each for each in self.kept if each.id != song.id]
        self.play(song, position)

    def candidates(self, position: int) -> list[Playable]:
        """Songs that are all due, shuffled. They give back-timing a choice, and keep hours from matching."""
        free = [song for song in self._songs if song.id not in self.requested] or self._songs
        due = sorted(free, key=lambda song: -self._distance(song, position))
        count = max(len(due) // 5, 2 if len(due) > 5 else 1)
        coming = [song.artist for at, song in self._promised if at - position < HOUR_BLOCKS // 10]
        choice = due[:count]
        for apart in range(self._artists_apart, 0, -1):
            near = {*self._artists[-apart:], *coming} - {""}
            # Only to avoid an artist twice running is it worth bringing a song round much earlier.
            reach = (len(due) + 1) // 2 if apart == 1 else 2 * count - 1
            if fresh := [song for song in due[:reach] if song.artist not in near]:
                choice = fresh[:count]
                break
        # Among songs that have not played at all, none should wait behind one that has.
        unplayed = [song for song in choice if self._distance(song, position) == math.inf]
        choice = unplayed or choice
        return self._random.sample(choice, len(choice))

    def _distance(self, song: Playable, position: int) -> float:
        since = position - self._last_played.get(song.id, -math.inf)
        return min(
            [since, *(abs(at - position) for at, promised in self._promised if promised.id == song.id)]
        )
