"""Chooses what to play next, so that there is always something."""

import os
from collections import namedtuple

from _skyradio import card
from _skyradio.card import HOUR_MS, ROOT
from _skyradio.guide import Guide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _skyradio.storage import Storage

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
    def __init__(self, storage: "Storage", guide: Guide) -> None:
        self._storage = storage
        self._guide = guide
        self.channel: card.Channel | None = None
        self._tuned_on: card.State | None = None
        self._tuned_to = ""
        self._avoided: list[bytes] = []
        self._avoided_on = -1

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
        avoided = self._avoided if day == self._avoided_on else ()
        if item and item.clip not in avoided and _may_air(item, rerun, time_is_known):
            return _cue("rerun" if rerun else "live", item, ms, until)
        song = self._guide.song(self.channel, day, ms, avoided) if music_works else None
        if song is None:
            return sound(_NOTICES.get(self._storage.condition, "empty"))
        return _cue("filler", song, ms, min(until, ms - ms % HOUR_MS + HOUR_MS))


def _may_air(item: card.Item, rerun: bool, time_is_known: bool) -> bool:
    if not (item.blocks and card.is_name(item.clip)):
        return False
    if item.kind == card.TIME_CHECK:
        return time_is_known and not rerun
    return not (rerun and item.kind in (card.ALERT, card.MESSAGE))


def _cue(role: str, item: card.Item, ms: int, until: int) -> Cue:
    """The item from `ms` on, faded out if it would run past `until`."""
    offset = min(card.ms_to_blocks(ms - card.starts_ms(item)), item.blocks - 1)
    blocks, fade, ends_ms = item.blocks - offset, item.fade_blocks, card.ends_ms(item)
    if until < ends_ms:
        blocks = max(1, min(blocks, card.ms_to_blocks(until - ms + 30)))
        fade, ends_ms = min(blocks, _FILLER_FADE_BLOCKS), until
    path, title = ROOT + card.path_of(item.clip), card.text(item.title)
    return Cue(role, path, item.clip, item.first_block + offset, blocks, fade, item.kind, title, ends_ms)
