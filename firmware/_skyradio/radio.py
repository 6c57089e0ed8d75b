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
from _skyradio.settings import Settings
from _skyradio.speaker import Speaker
from _skyradio.storage import Storage
from _skyradio.timers import Timers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TURN_MS = 20
_ALARM_VOLUME = 30
_CARD_SEARCH_MS = 2000
_SAVE_CHANGES_MS = 5000
_SAVE_POSITION_MS = 300_000
_RESETS = {machine.PWRON_RESET: "power on", machine.WDT_RESET: "reset by the watchdog"}


class Radio:
    def __init__(self, settings: Settings, recovery: Recovery) -> None:
        self.settings = settings
        self.recovery = recovery
        self.memory = memory = Memory()
        self.clock = clock = Clock(settings, memory, recovery)
        memory.now = lambda: 0 if clock.source == SAVED else clock.seconds()
        memory.log(_RESETS.get(machine.reset_cause(), "reset"))
        self.storage = Storage(settings, memory)
        self.guide = Guide(self.storage)
        self.chooser = Chooser(self.storage, self.guide)
        self.controls = controls.Controls(settings)
        self.timers = Timers(clock, memory)
        self.storage.insert()
        self.speaker = Speaker(settings)
        self.player = Player(self.speaker, self.chooser, self.storage, clock, recovery)
        # Each has turn(), which says whether it is in the middle of something.
        self.links: list[Any] = []
        self.wifi: Any = None
        self.requests: Any = None
        self.leaving = self._syncing = False
        self._turned_at = time.ticks_ms()
        self._unsaved_ms = self._unsearched_ms = 0
        self.card_changed()
        if machine.reset_cause() != machine.PWRON_RESET:
            self._blame()
        self._read_controls()
        clock.jumped = False

    def turn(self) -> None:
        self.player.pump()
        busy = False
        for link in self.links:
            busy = link.turn() or busy
        if self._syncing and not busy:
            self.requests.transfer.close()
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

    def shut_down(self) -> None:
        self.requests.transfer.close()
        self.player.drop()
        self.speaker.close()
        self.storage.release()
        self.recovery.playing = card.NO_NAME
        self.recovery.save()
        self.save()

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
            self._remember()
        self.player.standby = False
        self.player.interrupt("static")

    def set_standby(self, standby: bool) -> None:
        self.timers.sleep_ms = 0
        if standby != self.player.standby:
            self.player.standby = standby
            self.player.interrupt()

    def save(self) -> None:
        self.memory.position = self.clock.seconds()
        self.memory.save()
        self._unsaved_ms = 0

    def _remember(self) -> None:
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
        self.clock.tend_chip()
        if self.clock.jumped:
            if self.storage.state:
                self.clock.not_before(self.storage.state.written)
                self.player.interrupt()
            self.clock.jumped = False
            self._remember()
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

    def _keep_house(self, passed_ms: int) -> None:
        self._unsaved_ms += passed_ms
        if self._unsaved_ms >= (_SAVE_CHANGES_MS if self.memory.changed else _SAVE_POSITION_MS):
            self.player.pump()
            self.save()
        # An empty card is looked at again too, since it may have been swapped for a full one.
        if self.storage.state is None and not (self._syncing and self.storage.condition == "ready"):
            self._unsearched_ms = min(self._unsearched_ms + passed_ms, _CARD_SEARCH_MS)
            if self._unsearched_ms == _CARD_SEARCH_MS and self.player.is_silent():
                self._unsearched_ms = 0
                self.player.pump()
                if self.storage.insert() and self.storage.state:
                    self.card_changed()
