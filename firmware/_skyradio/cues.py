"""Chooses what to play next, so that there is always something."""

import os
from collections import namedtuple

from _skyradio import card
from _skyradio.guide import Guide
from _skyradio.storage import ROOT, Storage

# `role` is "live", "rerun", "filler" or "notice". `ends_ms` is None if the clock decides what follows.
Cue = namedtuple("Cue", "role path clip first_block blocks fade_blocks kind title ends_ms")

_SOUNDS = __file__.replace("\\", "/").rsplit("/", 1)[0] + "/sounds/"
_NOTICES = {"missing": "nocard", "exfat": "format", "unformatted": "format", "newer": "newer"}
_FILLER_FADE_BLOCKS = 32
_MAX_AVOIDED = 8


def sound(name: str) -> Cue:
    """A clip from internal flash."""
    path = _SOUNDS + name + ".wav"
    try:
        blocks = os.stat(path)[6] // card.SECTOR - 1
    except OSError:
        path, blocks = "", 1
    return Cue("notice", path, card.NO_NAME, 0, blocks, 0, None, name, None)


class Chooser:
    def __init__(self, storage: Storage, guide: Guide) -> None:
        self._storage = storage
        self._guide = guide
        self.channel: card.Channel | None = None
        self._tuned_on: card.State | None = None
        self._tuned_to = ""
        self._avoided: list[bytes] = []
        self._avoided_on = -1
        self._turn = -1

    def avoid(self, clip: bytes, day: int) -> None:
        """Play music in place of that clip until the day ends or the card changes."""
        kept = self._avoided[1 - _MAX_AVOIDED :] if day == self._avoided_on else []
        self._avoided, self._avoided_on = kept + [clip], day

    def tune(self, channel_id: str) -> None:
        self._tuned_on, self._tuned_to = self._storage.state, channel_id
        self.channel = self._guide.find(channel_id)

    def forgive(self) -> None:
        self._avoided = []

    def choose(self, day: int, ms: int, time_is_known: bool, music_works: bool) -> Cue:
        item, until, rerun = self._guide.listing(self.channel, day, ms)
        if self._storage.state != self._tuned_on:  # The card was changed while the radio slept.
            self.tune(self._tuned_to)
            item, until, rerun = self._guide.listing(self.channel, day, ms)
        if item and self._may_air(item, day, rerun, time_is_known):
            offset = min(card.ms_to_blocks(ms - card.starts_ms(item)), item.blocks - 1)
            cue = _cue("rerun" if rerun else "live", item, offset, card.ends_ms(item))
            return cue if until == cue.ends_ms else _cut(cue, ms, until)
        song = self._next_song(day, ms) if music_works else None
        if song is None:
            return sound(_NOTICES.get(self._storage.condition, "empty"))
        cue = _cue("filler", song, 0, ms + card.blocks_to_ms(song.blocks))
        return cue if cue.ends_ms <= until else _cut(cue, ms, until)

    def _may_air(self, item: card.Item, day: int, rerun: bool, time_is_known: bool) -> bool:
        if not (item.blocks and card.is_name(item.clip)) or self._is_avoided(item.clip, day):
            return False
        if item.kind == card.TIME_CHECK:
            return time_is_known and not rerun
        return not (rerun and item.kind in (card.ALERT, card.MESSAGE))

    def _is_avoided(self, clip: bytes, day: int) -> bool:
        return day == self._avoided_on and clip in self._avoided

    def _next_song(self, day: int, ms: int) -> "card.Item | None":
        if self._turn < 0:  # So that switching on does not always bring the same song.
            self._turn = day + ms // 60_000
        for _ in range(_MAX_AVOIDED + 1):
            self._turn += 1
            song = self._guide.song(self.channel, self._turn)
            if song is None or not (song.blocks and card.is_name(song.clip)):
                return None
            if not self._is_avoided(song.clip, day):
                return song
        return None


def _cue(role: str, item: card.Item, offset: int, ends_ms: int) -> Cue:
    path, title = ROOT + card.path_of(item.clip), card.text(item.title)
    first, blocks = item.first_block + offset, item.blocks - offset
    return Cue(role, path, item.clip, first, blocks, item.fade_blocks, item.kind, title, ends_ms)


def _cut(cue: Cue, ms: int, until: int) -> Cue:
    blocks = max(1, min(cue.blocks, card.ms_to_blocks(until - ms + 30)))
    fade = min(blocks, _FILLER_FADE_BLOCKS)
    return Cue(cue.role, cue.path, cue.clip, cue.first_block, blocks, fade, cue.kind, cue.title, until)
