"""The radio: one loop that gives every part a short turn, and refills the speaker between turns."""

import time

import machine

from _skyradio import card, controls
from _skyradio.clock import SAVED, Clock
from _skyradio.cues import Chooser
from _skyradio.guide import Guide
from _skyradio.memory import Memory
from _skyradio.player import Player
from _skyradio.recovery import Recovery
from _skyradio.speaker import Speaker
from _skyradio.storage import Storage
from _skyradio.timers import Timers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.settings import Settings

_TURN_MS = 20
_ALARM_VOLUME = 30
_CARD_SEARCH_MS = 2000
_SAVE_CHANGES_MS = 5000
_SAVE_POSITION_MS, _SAVE_POSITION_AT_LEAST_MS = 300_000, 10 * card.DAY_MS
_RING_EMPTY_MS = 1000
_RESETS = {machine.PWRON_RESET: "power on", machine.WDT_RESET: "reset by the watchdog"}


class Radio:
    def __init__(self, settings: "Settings", memory: Memory, recovery: Recovery, ring_bytes: int) -> None:
        self.settings = settings
        self.recovery = recovery
        self.memory = memory
        self.clock = clock = Clock(settings, memory, recovery)
        memory.now = lambda: 0 if clock.source == SAVED else clock.seconds()
        memory.log(_RESETS.get(machine.reset_cause(), "reset"))
        self.storage = Storage(settings, memory)
        self.guide = Guide(self.storage)
        self.chooser = Chooser(self.storage, self.guide)
        self.controls = controls.Controls(settings)
        self.timers = Timers(clock, memory)
        self.storage.insert()
        self.speaker = Speaker(settings, ring_bytes)
        self.player = Player(self.speaker, self.chooser, self.storage, clock, recovery)
        # Each has turn(), which says whether it is in the middle of something.
        self.links: list[Any] = []
        self.wifi: Any = None
        self.wifi_trouble = 0
        self.requests: Any = None
        self.leaving = self._syncing = False
        self._turned_at = time.ticks_ms()
        self._unsaved_ms = self._unsearched_ms = self._asleep_ms = self._position_age_ms = 0
        self._position_every_ms = _SAVE_POSITION_MS
        self.card_changed()
        if machine.reset_cause() != machine.PWRON_RESET:
            self._blame()
        self._read_controls()
        clock.jumped = False

    def turn(self) -> None:
        self.player.pump()
        busy = False
        for link in self.links:
            try:
                busy = link.turn() or busy
            except Exception as error:  # Not a crash, which would be held against the clip on air.
                self.memory.log("link: " + repr(error))
        if self._syncing and not busy:
            self.requests.end_transfer()
        self._syncing = busy
        now = time.ticks_ms()
        passed = time.ticks_diff(now, self._turned_at)
        if passed >= _TURN_MS:
            self._turned_at = now
            self._keep_time(passed)
            self._read_controls()
            self._keep_house(passed)
        time.sleep_ms(1 if busy else _TURN_MS)

    def crashed(self, error: Exception) -> None:
        self.player.drop()
        self.memory.log("crash: " + repr(error))
        self._blame()
        time.sleep_ms(_TURN_MS)

    def card_changed(self) -> None:
        if self.storage.state:
            self.clock.not_before(self.storage.state.written)
        self.chooser.forgive()
        self.chooser.tune(self.memory.channel)
        self.player.card_changed()

    def tune(self, channel: "card.Channel | None") -> None:
        if channel:
            self.memory.channel = card.text(channel.id)
            self.chooser.tune(self.memory.channel)
            self.remember()
        self.player.standby = False
        self.player.interrupt("static")

    def set_standby(self, standby: bool) -> None:
        self.timers.sleep_ms = 0
        if standby != self.player.standby:
            self.player.standby = standby
            self.player.interrupt()

    def save(self) -> None:
        self.memory.position = self.clock.seconds()
        self.memory.nvs().save()
        self._position_age_ms = 0

    def remember(self) -> None:
        """Save once the listener has stopped fiddling."""
        self.memory.changed = True
        self._unsaved_ms = 0

    def _blame(self) -> None:
        clip = self.recovery.blame()
        if clip:
            self.memory.log("skipping " + card.path_of(clip) + " after two crashes")
            self.chooser.avoid(clip, self.clock.day)

    def _keep_time(self, passed_ms: int) -> None:
        self.clock.tick()
        self.clock.tend_chip(self._syncing)
        if self.clock.jumped:
            if self.storage.state:
                self.clock.not_before(self.storage.state.written)
                self.player.interrupt()
            self.clock.jumped = False
            self.memory.position = self.clock.seconds()
            self.remember()
        if self.timers.sleep_is_due(passed_ms):
            self.set_standby(True)
        if self.timers.alarm_is_due():
            self.set_standby(False)
            self.memory.volume = max(self.memory.volume, _ALARM_VOLUME)

    def _read_controls(self) -> None:
        place = self.controls.knob()
        if place >= 0:
            self.memory.volume = place
        self.speaker.set_volume(self.timers.dim(self.memory.volume) * self.settings.max_volume // 100)
        action = self.controls.button()
        if action and self.player.standby:
            self.set_standby(False)
        elif action == controls.HOLD:
            self.set_standby(True)
        elif action == controls.PRESS:
            self.tune(self.guide.find(self.memory.channel, 1))
        self.controls.show(
            controls.LIGHT_SYNC if self._syncing and self.memory.light else self.light(), self.clock.ms
        )

    def light(self) -> int:
        cue = self.player.cue
        if self.player.standby or not self.memory.light:
            return controls.LIGHT_OFF
        if cue is None or cue.role == "notice":
            return controls.LIGHT_FAULT
        on_air = cue.role == "live" and self.clock.source != SAVED
        return controls.LIGHT_ON_AIR if on_air else controls.LIGHT_STAND_IN

    def _save_when_due(self, passed_ms: int) -> None:
        self._unsaved_ms = self._unsaved_ms + passed_ms if self.memory.changed else 0
        if self._unsaved_ms >= _SAVE_CHANGES_MS:
            self.memory.nvs().save()
        self._position_age_ms += passed_ms
        if self._position_age_ms >= self._position_every_ms:
            # Ever more seldom, so that one page of NVS lasts a radio that is never silent.
            self._position_every_ms = min(self._position_every_ms // 8 * 9, _SAVE_POSITION_AT_LEAST_MS)
            self.save()
        if not (self.player.standby and self.player.is_silent()):
            self._asleep_ms = 0
        elif self._asleep_ms < _RING_EMPTY_MS:
            self._asleep_ms += passed_ms
            if self._asleep_ms >= _RING_EMPTY_MS:
                self._position_every_ms = _SAVE_POSITION_MS
                self.memory.nvs().make_room()

    def _keep_house(self, passed_ms: int) -> None:
        self._save_when_due(passed_ms)
        # An empty card is looked at again too, since it may have been swapped for a full one.
        if self.storage.state is None and not (self._syncing and self.storage.condition == "ready"):
            self._unsearched_ms = min(self._unsearched_ms + passed_ms, _CARD_SEARCH_MS)
            if self._unsearched_ms == _CARD_SEARCH_MS and self.player.is_silent():
                self._unsearched_ms = 0
                self.player.pump()
                if self.storage.insert() and self.storage.state:
                    self.card_changed()
