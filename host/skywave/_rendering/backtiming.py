"""Filling an hour end to end: breaks near their times, songs between, and the last one timed to the top."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from skywave._music.rotation import Playable, Rotation
from skywave._records.programme import BLOCK_SAMPLES, HOUR_BLOCKS, SAMPLE_RATE, Item


def blocks_in(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE / BLOCK_SAMPLES)


FADE_BLOCKS = blocks_in(4)
ON_TIME_BLOCKS = blocks_in(75)
"""Songs are chosen so that a break is no later than this, where the rotation allows."""
LATEST_BLOCKS = blocks_in(300)
"""A song that would make a break later than this is faded."""
SHORTEST_PLAY_BLOCKS = blocks_in(45)
_TRIES = 16


@dataclass(frozen=True)
class Piece:
    """An item that has yet to get its place. A song that a DJ names comes with its `song`."""

    item: Item
    song: Playable | None = None


@dataclass(frozen=True)
class Break:
    """Pieces that air back to back."""

    at: int
    """When its first words are due, in blocks from the top of the hour."""
    pieces: tuple[Piece, ...]
    exact: bool = False
    after_one_song: bool = False

    @property
    def blocks(self) -> int:
        return sum(piece.item.blocks for piece in self.pieces)

    @property
    def start(self) -> int:
        """A song that is back-announced has to start this much earlier."""
        return self.at - (self.pieces[0].item.blocks if self.pieces[0].song else 0)


def song_item(song: Playable, first_block: int = 0) -> Item:
    blocks = song.clip.blocks - first_block
    return Item(
        kind="song", title=song.title, clip=song.clip, start_block=0, blocks=blocks,
        first_block=first_block, song=song.id,
    )  # fmt: skip


def shortened(item: Item, blocks: int) -> Item:
    if blocks >= item.blocks:
        return item
    return item.model_copy(update={"blocks": blocks, "fade_blocks": min(FADE_BLOCKS, blocks)})


def fill_hour(breaks: Sequence[Break], rotation: Rotation) -> list[Item]:
    """The best of several tries. Whatever of the breaks does not fit is cut short or left out."""
    for each in breaks:
        for piece in each.pieces:
            if piece.song:
                rotation.promise(piece.song, each.at)
    tries = []
    for _ in range(_TRIES):
        tries.append(_fill_once(breaks, rotation.another_try()))
        if tries[-1].flaws <= FADE_BLOCKS:
            break
    return min(tries, key=lambda timeline: timeline.flaws).items


def _fill_once(breaks: Sequence[Break], rotation: Rotation) -> "_Timeline":
    timeline = _Timeline(rotation)
    # Time checks are fixed points, and each stretch between two is timed by itself.
    stretch: list[Break] = []
    for each in breaks:
        if each.exact and each.at > timeline.position:
            timeline.fill_stretch(stretch, each.at)
            stretch = []
        stretch.append(each)
    timeline.fill_stretch(stretch, HOUR_BLOCKS)
    return timeline


class _Timeline:
    def __init__(self, rotation: Rotation) -> None:
        self.items: list[Item] = []
        self.position = 0
        self.flaws = 0
        """The blocks cut from songs, and those by which breaks are later than on time."""
        self._rotation = rotation

    def fill_stretch(self, breaks: list[Break], end: int) -> None:
        breaks = _fitted(breaks, end - self.position)
        for number, each in enumerate(breaks):
            latest = end - sum(later.blocks for later in breaks[number:])
            due = min(self.position + 1 if each.after_one_song else each.start, latest)
            self._play_songs(due, min(due + LATEST_BLOCKS, latest))
            self.flaws += max(0, self.position - due - ON_TIME_BLOCKS)
            for piece in each.pieces:
                if piece.song:
                    self._rotation.keep_promise(piece.song, self.position)
                self._append(piece.item)
        self._play_songs(end, end)

    def _append(self, item: Item) -> None:
        self.items.append(item.model_copy(update={"start_block": self.position}))
        self.position += item.blocks

    def _play_songs(self, due: int, latest: int) -> None:
        while self.position < due:
            gap, room = due - self.position, latest - self.position
            song = self._choose(gap, room)
            blocks = min(song.clip.blocks, room)
            if _leaves_a_scrap(blocks, gap, room) and blocks > 2 * SHORTEST_PLAY_BLOCKS:
                blocks = room - SHORTEST_PLAY_BLOCKS
            self.flaws += song.clip.blocks - blocks
            self._rotation.play(song, self.position)
            self._append(shortened(song_item(song), blocks))

    def _choose(self, gap: int, room: int) -> Playable:
        kept = self._rotation.kept
        if kept and (len(kept) > 1 or not _leaves_a_scrap(kept[0].clip.blocks, gap, room)):
            return kept.pop(0)
        candidates = self._rotation.candidates(self.position)
        spare = min(room - gap, ON_TIME_BLOCKS)

        def misfit(song: Playable) -> int:
            """By how much the gap is overshot, with this song alone or with the best one after it."""
            left = gap - song.clip.blocks
            if left <= 0:
                return max(0, -left - spare)
            if _leaves_a_scrap(song.clip.blocks, gap, room):
                return HOUR_BLOCKS
            overshoots = [other.clip.blocks - left for other in candidates if other is not song]
            return min(
                (max(0, over - spare) for over in overshoots if over >= 0), default=ON_TIME_BLOCKS // 3
            )

        return min(candidates, key=misfit)


def _leaves_a_scrap(blocks: int, gap: int, room: int) -> bool:
    """Whether the next song would be faded almost as soon as it began."""
    return blocks < gap and room - blocks < SHORTEST_PLAY_BLOCKS


def _fitted(breaks: list[Break], room: int) -> list[Break]:
    """Named songs give way first, the longest of them most. Then the last words are cut."""
    if sum(each.blocks for each in breaks) <= room:
        return breaks
    low, high = SHORTEST_PLAY_BLOCKS, room
    while low < high:
        middle = (low + high + 1) // 2
        fits = sum(_with_songs_cut(each, middle).blocks for each in breaks) <= room
        low, high = (middle, high) if fits else (low, middle - 1)
    fitted = []
    for each in (_with_songs_cut(each, low) for each in breaks):
        pieces: list[Piece] = []
        for piece in each.pieces:
            if piece.item.blocks > room and room < SHORTEST_PLAY_BLOCKS:
                if piece.song and pieces:  # An introduction goes with its song.
                    room += pieces.pop().item.blocks
                break
            pieces.append(replace(piece, item=shortened(piece.item, room)))
            room -= pieces[-1].item.blocks
        if pieces:
            fitted.append(replace(each, pieces=tuple(pieces)))
    return fitted


def _with_songs_cut(each: Break, blocks: int) -> Break:
    pieces = (replace(p, item=shortened(p.item, blocks)) if p.song else p for p in each.pieces)
    return replace(each, pieces=tuple(pieces))
