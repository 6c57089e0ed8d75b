"""Plays cue after cue, end to end, and keeps them in step with the clock."""

from _skyradio import card
from _skyradio.adpcm import UNITY
from _skyradio.card import DAY_MS
from _skyradio.clock import JUMP_MS, SAVED, Clock, ms_between
from _skyradio.cues import Chooser, Cue, sound
from _skyradio.recovery import Recovery
from _skyradio.speaker import Speaker
from _skyradio.storage import Storage, close_quietly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Joining or leaving a clip midway takes this many blocks, against clicks.
_RAMP_BLOCKS = 4
_NOTICE_PAUSE_BLOCKS = 315
# Drift beyond the first is taken up between items or at a song's end; beyond the second, by a jump.
_DRIFT_MS = 120
_LATE_MS = 800
# Half a block: past the rounding of an item's end and the 11 ms that an hour has left over.
_NUDGE_MS = 15
_MAX_FAILURES = 6


class Player:
    def __init__(
        self, speaker: Speaker, chooser: Chooser, storage: Storage, clock: Clock, recovery: Recovery
    ) -> None:
        self._speaker = speaker
        self._chooser = chooser
        self._storage = storage
        self._clock = clock
        self._recovery = recovery
        self._block = bytearray(card.SECTOR)
        self.file: Any = None
        storage.on_release.append(self._card_released)
        self.blocks_left = self._fade = self._risen = self._pause = self._failures = 0
        self._follows: tuple[int, int] | None = None
        self._interlude = ""
        self.cue: Cue | None = None
        self.standby = False

    def pump(self) -> None:
        """Fill the speaker's ring. Between the ends of an item this must not allocate."""
        while self._speaker.wants_more():
            if self._pause or (self.standby and not self.blocks_left and not self._interlude):
                self._pause = max(0, self._pause - 1)
                self._speaker.play(self._block, 0, 0)
            elif self.blocks_left:
                self._play_block()
            else:
                self._advance()

    def is_silent(self) -> bool:
        return not self.blocks_left

    def interrupt(self, interlude: str = "") -> None:
        """Fade out, play that sound if one is named, and join whatever is on air by then."""
        if self.blocks_left > _RAMP_BLOCKS:
            self._fade = max(_RAMP_BLOCKS, _RAMP_BLOCKS * self._fade // self.blocks_left)
            self.blocks_left = _RAMP_BLOCKS
        self._pause, self._follows = 0, None
        self._interlude = interlude or self._interlude

    def drop(self) -> None:
        """Let go of the clip at once."""
        close_quietly(self.file)
        self.file = self._follows = self.cue = None
        self.blocks_left = self._pause = 0

    def let_go(self, clip: bytes) -> None:
        """That clip is about to be written afresh."""
        if self.cue and self.cue.clip == clip:
            self.drop()
            self._chooser.avoid(clip, self._clock.day)

    def card_changed(self) -> None:
        """A scheduled item plays to its end; a stand-in gives way if there is now something better."""
        self._failures = 0
        if self.cue is None or self.cue.role == "notice":
            self.interrupt()
        elif self.cue.role != "live":
            role = self._choose(*self._air_time()).role
            if role == "live" or (role, self.cue.role) == ("rerun", "filler"):
                self.interrupt()

    def _card_released(self) -> None:
        if self.cue and self.cue.role != "notice":
            self.drop()

    def _play_block(self) -> None:
        block = self._block
        try:
            # A block's header has a step index up to 88, then a zero.
            if self.file.readinto(block) != card.SECTOR or block[2] > 88 or block[3]:
                raise ValueError("damaged clip")
        except (OSError, ValueError) as error:
            self._fail(error)
            return
        level = self._level()
        self.blocks_left -= 1
        if self._risen < _RAMP_BLOCKS:
            self._risen += 1
        self._failures = 0
        self._speaker.play(block, level, self._level())

    def _level(self) -> int:
        level = UNITY * self.blocks_left // self._fade if self.blocks_left < self._fade else UNITY
        return level * self._risen // _RAMP_BLOCKS

    def _air_time(self) -> "tuple[int, int]":
        """When the next block will be heard."""
        self._clock.tick()
        return _carry(self._clock.day, self._clock.ms + self._speaker.queued_ms())

    def _choose(self, day: int, ms: int) -> Cue:
        return self._chooser.choose(day, ms, self._clock.source != SAVED, self._failures < _MAX_FAILURES)

    def _advance(self) -> None:
        follows, finished = self._follows, self.cue
        self.drop()
        if self._interlude:
            cue, self._interlude = sound(self._interlude), ""
            self._start(cue, False)
            return
        day, ms = self._air_time()
        late = ms_between(follows[0], follows[1], day, ms) if follows else 0
        if follows and -JUMP_MS <= late <= _LATE_MS:
            day, ms = _carry(follows[0], follows[1] + _NUDGE_MS)
        else:
            follows, late = None, 0
        cue = self._choose(day, ms)
        if cue.role == "notice" and finished and finished.title == cue.title and finished.role == "notice":
            self._pause = _NOTICE_PAUSE_BLOCKS
            return
        # Only a clip that carries on from a scheduled item may start midway at full level.
        seamless = bool(follows and finished and finished.role == cue.role)
        self._start(cue, cue.first_block > 0 and not seamless)
        if self.blocks_left and cue.ends_ms is not None:
            self._follows = (day, cue.ends_ms)
            self._take_up(cue, late)

    def _take_up(self, cue: Cue, late_ms: int) -> None:
        blocks = card.ms_to_blocks(abs(late_ms))
        if late_ms < -_DRIFT_MS and not cue.first_block:
            self._pause = blocks
        elif late_ms > _DRIFT_MS and cue.kind == card.SONG and self.blocks_left > 4 * blocks:
            self.blocks_left -= blocks
            self._fade = max(self._fade, blocks)

    def _start(self, cue: Cue, fade_in: bool) -> None:
        self.cue = cue
        self._recovery.playing = cue.clip
        self._recovery.save()
        try:
            self.file = open(cue.path, "rb")
            self.file.seek((1 + cue.first_block) * card.SECTOR)
        except OSError as error:
            self._fail(error)
            return
        self.blocks_left, self._fade = cue.blocks, cue.fade_blocks
        self._risen = 0 if fade_in else _RAMP_BLOCKS

    def _fail(self, error: Exception) -> None:
        cue = self.cue
        self.drop()
        if cue is None or cue.role == "notice":
            self._pause = _RAMP_BLOCKS
            return
        self._failures += 1
        self._storage.fault(cue.clip, error)
        if self._storage.state:
            self._chooser.avoid(cue.clip, self._air_time()[0])


def _carry(day: int, ms: int) -> "tuple[int, int]":
    return day + ms // DAY_MS, ms % DAY_MS
