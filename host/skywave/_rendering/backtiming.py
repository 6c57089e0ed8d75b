"""Filling an hour end to end: breaks near their times, songs between, and the last one timed to the top."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Protocol

from skywave._audio.dead_ends import SEGUE_BLOCKS
from skywave._music.rotation import Playable, Rotation
from skywave._records.programme import HOUR_BLOCKS, Item, blocks_in

FADE_BLOCKS = blocks_in(4)
ON_TIME_BLOCKS = blocks_in(75)
"""Songs are chosen so that a break is no later than this, where the rotation allows."""
LATEST_BLOCKS = blocks_in(300)
"""A song that would make a break later than this is faded."""
SHORTEST_PLAY_BLOCKS = blocks_in(45)
_USUAL_LINK_BLOCKS = blocks_in(6)
_TRIES = 16


@dataclass(frozen=True)
class Piece:
    """An item that has yet to get its place. A song that a DJ names comes with its `song`."""

    item: Item
    song: Playable | None = None
    has_dj: bool = False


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


class Links(Protocol):
    longest_away: int
    """The blocks that may go by without the DJ, unless they are all one item's."""

    def link(
        self, so_far: Sequence[Item], before: Playable | None, after: Playable | None
    ) -> tuple[list[Item], int]:
        """Its parts, and how much of the song after it plays under them."""


def song_item(song: Playable, under: int = 0) -> Item:
    """Without the blocks that have played `under` the DJ."""
    return Item(
        kind="song", title=song.title, clip=song.clip, start_block=0, blocks=song.blocks - under,
        first_block=song.head + under, fade_blocks=SEGUE_BLOCKS if song.tail else 0, song=song.id,
    )  # fmt: skip


def entered_at(item: Item, song: Playable, under: int) -> Item:
    """The song's item with another share of it under the DJ. It stops where it did."""
    blocks = item.first_block + item.blocks - song.head - under
    return shortened(song_item(song, under), max(blocks, min(item.blocks, FADE_BLOCKS)))


def shortened(item: Item, blocks: int) -> Item:
    if blocks >= item.blocks:
        return item
    return item.model_copy(update={"blocks": blocks, "fade_blocks": min(FADE_BLOCKS, blocks)})


def fill_hour(breaks: Sequence[Break], rotation: Rotation, links: Links | None = None) -> list[Item]:
    """The best of several tries. Whatever of the breaks does not fit is cut short or left out.

    Links may overrun a time check or the hour's end, so an hour that has them needs `retimed`.
    """
    for each in breaks:
        for piece in each.pieces:
            if piece.song:
                rotation.promise(piece.song, each.at)
        rotation.requested |= {
            piece.song.id
            for words, piece in pairwise(each.pieces)
            if piece.song and words.item.kind == "request"
        }
    tries = []
    for _ in range(_TRIES):
        tries.append(_fill_once(breaks, rotation.another_try(), links))
        if tries[-1].flaws <= FADE_BLOCKS:
            break
    return min(tries, key=lambda timeline: timeline.flaws).items


def _fill_once(breaks: Sequence[Break], rotation: Rotation, links: Links | None) -> "_Timeline":
    timeline = _Timeline(rotation, links)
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
    def __init__(self, rotation: Rotation, links: Links | None) -> None:
        self.items: list[Item] = []
        self.position = 0
        self.flaws = 0
        """The blocks cut from songs, and those by which breaks are later than on time."""
        self._rotation = rotation
        self._links = links
        self._last_song: Playable | None = None
        # The hour before may change later, so the worst is assumed of it.
        self._away = HOUR_BLOCKS

    def fill_stretch(self, breaks: list[Break], end: int) -> None:
        breaks = _fitted(breaks, end - self.position)
        for number, each in enumerate(breaks):
            latest = end - sum(later.blocks for later in breaks[number:])
            due = min(self.position + 1 if each.after_one_song else each.start, latest)
            self._play_songs(due, min(due + LATEST_BLOCKS, latest))
            self.flaws += max(0, self.position - due - ON_TIME_BLOCKS)
            for place, piece in enumerate(each.pieces):
                self._part_from_its_last_play(each.pieces[place:], latest)
                latest += piece.item.blocks
                item = piece.item if piece.has_dj else self._after_any_link(piece, piece.item.blocks)
                if piece.song:
                    self._rotation.keep_promise(piece.song, self.position)
                self._append(replace(piece, item=item))
        self._play_songs(end, end)
        self.flaws += self.position - end
        self.position = end

    def _part_from_its_last_play(self, coming: Sequence[Piece], latest: int) -> None:
        """A request comes late to an hour, and may find its song playing. Then another goes between."""
        song = next((piece.song for piece in coming if piece.song), None)
        is_repeat = song and song.id == self._rotation.last_id and song.id in self._rotation.requested
        if is_repeat and coming[0].item.kind != "time" and latest - self.position >= SHORTEST_PLAY_BLOCKS:
            self._rotation.kept = [each for each in self._rotation.kept if each.id != self._rotation.last_id]
            self._play_songs(self.position + 1, latest)

    def _append(self, piece: Piece) -> None:
        self.items.append(piece.item.model_copy(update={"start_block": self.position}))
        self.position += piece.item.blocks
        self._away = 0 if piece.has_dj else self._away + piece.item.blocks
        self._last_song = piece.song

    def _needs_link(self, blocks: int) -> bool:
        return bool(self._links and self._away and self._away + blocks > self._links.longest_away)

    def _after_any_link(self, piece: Piece, blocks: int) -> Item:
        """Adds a link if that much of the piece would keep the DJ away too long; returns the rest to play."""
        if not self._links or not self._needs_link(blocks):
            return piece.item
        parts, under = self._links.link(self.items, self._last_song, piece.song)
        for part in parts:
            self._append(Piece(part, has_dj=True))
        return entered_at(piece.item, piece.song, under) if piece.song else piece.item

    def _span(self, song: Playable, room: int) -> int:
        """About how long it would take, if it played next."""
        return song.blocks + _USUAL_LINK_BLOCKS * self._needs_link(min(song.blocks, room))

    def _play_songs(self, due: int, latest: int) -> None:
        while self.position < due:
            room = latest - self.position
            song = self._choose(due - self.position, room)
            item = self._after_any_link(Piece(song_item(song), song), min(song.blocks, room))
            gap, room = due - self.position, max(latest - self.position, min(room, FADE_BLOCKS))
            blocks = min(item.blocks, room)
            if _leaves_a_scrap(blocks, gap, room) and blocks > 2 * SHORTEST_PLAY_BLOCKS:
                blocks = room - SHORTEST_PLAY_BLOCKS
            self.flaws += item.blocks - blocks
            self._rotation.play(song, self.position)
            self._append(Piece(shortened(item, blocks), song))

    def _choose(self, gap: int, room: int) -> Playable:
        kept = self._rotation.kept
        if kept and (len(kept) > 1 or not _leaves_a_scrap(self._span(kept[0], room), gap, room)):
            return kept.pop(0)
        candidates = self._rotation.candidates(self.position)
        lengths = [(song, song.blocks) for song in candidates]
        spare = min(room - gap, ON_TIME_BLOCKS)

        def misfit(song: Playable) -> int:
            """By how much the gap is overshot, with this song alone or with the best one after it."""
            left = gap - (blocks := self._span(song, room))
            if left <= 0:
                return max(0, -left - spare)
            if _leaves_a_scrap(blocks, gap, room):
                return HOUR_BLOCKS
            overshoots = [length - left for other, length in lengths if other is not song]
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
