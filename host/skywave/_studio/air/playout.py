"""A channel's samples, end to end, however its lineup changes meanwhile."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from _skyradio import card
from skywave._audio.codec import Pcm
from skywave._audio.playback import render_stretch
from skywave._radio.lineup import Lineup, Play
from skywave._records.programme import BLOCK_SAMPLES, SAMPLE_RATE, Channel, HourLayout
from skywave.errors import SkywaveError

_PER_MS = SAMPLE_RATE // 1000
# Decoding costs about as much for one block as for hundreds.
_DECODED_AT_ONCE = 300 * BLOCK_SAMPLES
_RAMP = np.linspace(0, 1, 4 * BLOCK_SAMPLES)
_FADE_BLOCKS = 32
_ROUNDING_MS, _BLOCK_MS, _DRIFT_MS = 8, 32, 250
_LATEST_WORDS_MS = 60_000
_RANKS = ("filler", "rerun", "live")


class Playout:
    def __init__(self, lineup: Callable[[], Lineup], clip_folder: Path) -> None:
        self.play: Play | None = None
        self._latest = lineup
        self._lineup = lineup()
        self._folder = clip_folder
        self._head = 0
        """When the next sample is due, in samples since 1970."""
        self._ready: Pcm = np.zeros(0, np.int16)
        self._decoded = 0
        """How many of the play's samples were taken or are ready."""
        self._fades_in = self._is_outdated = False

    @property
    def moment(self) -> float:
        return self._head / SAMPLE_RATE

    def join(self, moment: float) -> None:
        """Fades out, and goes on with whatever is on air then."""
        tail = self._ready[: len(_RAMP)]
        self._ready = (tail * np.linspace(1, 0, len(tail))).astype(np.int16)
        self._head, self.play = round(moment * SAMPLE_RATE), None

    def take(self, samples: int) -> Pcm:
        if (latest := self._latest()) is not self._lineup:
            self._lineup = latest
            self._take_up_changes()
        pieces = []
        while samples:
            if not len(self._ready):
                self._ready = self._decode()
            pieces.append(self._ready[:samples])
            self._ready = self._ready[samples:]
            self._head += len(pieces[-1])
            samples -= len(pieces[-1])
        return np.concatenate(pieces)

    def _decode(self) -> Pcm:
        if not self.play or self._decoded >= self.play.item.blocks * BLOCK_SAMPLES:
            self._advance()
            if not self.play:
                return np.zeros(SAMPLE_RATE, np.int16)
            if (early_ms := self.play.start_ms - self._head // _PER_MS) > _ROUNDING_MS:
                return np.zeros(early_ms * _PER_MS, np.int16)  # What an hour has left over.
        item = self.play.item.model_copy(update={"start_block": 0})
        alone = Channel(id="", name="", hours=(HourLayout(hour=0, items=(item,)),), music=())
        count = min(_DECODED_AT_ONCE, item.blocks * BLOCK_SAMPLES - self._decoded)
        try:
            samples = render_stretch(self._folder, alone, self._decoded / SAMPLE_RATE, count / SAMPLE_RATE)
        except (SkywaveError, OSError):  # The clip has just gone. The lineup now gives music in its place.
            self.play = None
            return np.zeros(BLOCK_SAMPLES, np.int16)
        if self._fades_in and not self._decoded:
            samples[: len(_RAMP)] = samples[: len(_RAMP)] * _RAMP[:count]
        self._decoded += count
        return samples

    def _advance(self) -> None:
        """Words are never cut to make up time: the next song is joined late."""
        last, now_ms = self.play, self._head // _PER_MS
        play = self._lineup.at(last.next_ms if last else now_ms)
        self._fades_in = not (last and play and last.role == play.role) or self._is_outdated
        if last and play and play.item.kind == "song" and now_ms - last.end_ms > _DRIFT_MS:
            play, self._fades_in = self._lineup.at(now_ms), True
        if last and play and self._fades_in and _are_new_words(play, last, now_ms):
            play = self._lineup.at(_top_ms(play) + _BLOCK_MS // 2)
        self._fades_in = self._fades_in and bool(play and play.item.first_block)
        self.play, self._decoded, self._is_outdated = play, 0, False

    def _take_up_changes(self) -> None:
        """Words are heard to their end. A song makes way when the new lineup needs it to."""
        if not (old := self.play):
            return
        self._decoded -= min(self._decoded, len(self._ready))
        self._ready = self._ready[:0]
        now_ms = old.start_ms + self._decoded // _PER_MS + 2 * _BLOCK_MS
        if now_ms >= old.end_ms or not (new := self._lineup.at(now_ms)):
            return
        if new.item.clip == old.item.clip and abs(_top_ms(new) - _top_ms(old)) < _DRIFT_MS:
            blocks = new.item.first_block + new.item.blocks - old.item.first_block
            item = new.item.model_copy(update={"first_block": old.item.first_block, "blocks": blocks})
            self.play, self._is_outdated = replace(new, item=item, start_ms=old.start_ms), False
            return
        self._is_outdated = True
        is_song = old.item.kind == "song"
        if _RANKS.index(new.role) > _RANKS.index(old.role) or (is_song and _are_new_words(new, old, now_ms)):
            self._end_by(old, now_ms + card.blocks_to_ms(_FADE_BLOCKS))
        elif is_song:
            self._end_by(old, new.end_ms)

    def _end_by(self, play: Play, end_ms: int) -> None:
        if end_ms < play.end_ms:
            blocks = card.ms_to_blocks(end_ms - play.start_ms)
            item = play.item.model_copy(update={"blocks": blocks, "fade_blocks": min(blocks, _FADE_BLOCKS)})
            self.play = replace(play, item=item, end_ms=end_ms)


def _top_ms(play: Play) -> int:
    """When its clip began, or would have."""
    return play.start_ms - card.blocks_to_ms(play.item.first_block)


def _are_new_words(play: Play, last: Play, now_ms: int) -> bool:
    """Such as a message that was voiced a moment too late. They are worth starting from the top."""
    is_speech = play.role == "live" and play.item.slot is not None
    is_other = (play.hour, play.item.slot) != (last.hour, last.item.slot)
    return is_speech and is_other and now_ms - _top_ms(play) < _LATEST_WORDS_MS
