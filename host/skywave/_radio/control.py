"""Remote control."""

import json
import re
import struct
import time
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from _skyradio import card, wire
from skywave._radio.transport.session import Session
from skywave._records.kinds import KIND_OF_CODE
from skywave._station.station import as_dj_id
from skywave._support.suggest import suggest
from skywave.errors import InputError

MAX_SLEEP_MINUTES = 1440
# The radio has no time zones, so an alarm carries the clock changes of the next years.
_ALARM_DAYS = 4 * 365
_ALARM_CHANGES = 9
WIFI_NO_ROOM = "off, since it did not fit in the board's memory beside the sound"
WIFI_FAILED = "did not start"
_WIFI_STATES = {
    1010: "connected",
    1001: "connecting",
    201: "network not found",
    202: "wrong password",
    wire.WIFI_NO_ROOM: WIFI_NO_ROOM,
    wire.WIFI_FAILED: WIFI_FAILED,
}
_SOUND_BYTES_PER_MS = 64
_LIGHTS = {0: "off", 0xFFFF: "steady", 0xFFFC: "winking", 0x0F0F: "blinking"}


@dataclass(frozen=True)
class ChannelStatus:
    id: str
    name: str
    stocked_until: int | None


@dataclass(frozen=True)
class OnAir:
    role: str
    """live, rerun, filler or notice."""
    kind: str | None
    title: str


@dataclass(frozen=True)
class LogEntry:
    at: int | None
    text: str
    times: int


@dataclass(frozen=True)
class RadioStatus:
    hostname: str
    chip: str
    time: int
    clock: str
    """ds3231, ntp, sync, or saved when it is only a guess."""
    standby: bool
    on_air: OnAir | None
    channel: str | None
    channels: tuple[ChannelStatus, ...]
    days_left: float
    volume: int
    max_volume: int
    sleep_seconds: int
    alarm: str | None
    light: str
    card: str
    """ready, missing, exfat, unformatted or newer."""
    card_mhz: int
    free_bytes: int
    bad_clips: int
    free_memory: int
    underruns: int
    wifi: str
    address: str | None
    log: tuple[LogEntry, ...]
    free_system_ram: int | None = None
    """Outside Python's heap: what Wi-Fi and the drivers draw on. The first firmware does not tell it."""
    queued_sound_ms: int | None = None


class RemoteControl:
    def __init__(self, session: Session) -> None:
        self._session = session

    def status(self) -> RadioStatus:
        facts = self._session.ask_json("status")
        found = (self._session.ask_json("status", struct.pack("<H", n)) for n in range(facts["channels"]))
        channels = tuple(ChannelStatus(one[0], one[1], _since_1970(one[2])) for one in found if one)
        now, cue, alarm = facts["time"] + card.EPOCH, facts["cue"], facts["alarm"]
        until = next((one.stocked_until for one in channels if one.id == facts["channel"]), None)
        wifi = _WIFI_STATES.get(facts["wifi"][0], "cannot connect") if facts["wifi"] else "not set up"
        return RadioStatus(
            hostname=self._session.hello["hostname"],
            time=now,
            on_air=OnAir(cue[0], KIND_OF_CODE.get(cue[1]), cue[2]) if cue else None,
            channels=channels,
            days_left=round(max(0, (until or 0) - now) / 86_400, 2),
            sleep_seconds=-(-facts["sleep_ms"] // 1000),
            alarm=None if alarm is None else f"{alarm // 60:02}:{alarm % 60:02}",
            light=_LIGHTS.get(facts["light"], "on"),
            card_mhz=facts["speed"] // 1_000_000,
            free_bytes=facts["free_kb"] * 1024,
            bad_clips=facts["reported"],
            free_memory=facts["mem_free"],
            free_system_ram=facts.get("ram_free"),
            queued_sound_ms=facts.get("ring", 0) // _SOUND_BYTES_PER_MS or None,
            wifi=wifi,
            address=facts["wifi"][1] if wifi == "connected" else None,
            log=tuple(LogEntry(_since_1970(at), text, n) for at, text, n in self._log("ring" in facts)),
            **{name: facts[name] for name in ("chip", "clock", "standby", "channel", "card")},
            **{name: facts[name] for name in ("volume", "max_volume", "underruns")},
        )

    def _log(self, in_pages: bool) -> list[Any]:
        """The first firmware has no pages."""
        pages = [bytes([page]) for page in range(wire.LOG_ENTRIES // wire.LOG_PAGE)] if in_pages else [b""]
        return [entry for page in reversed(pages) for entry in self._session.ask_json("log", page)]

    def set_volume(self, percent: int) -> None:
        if not 0 <= percent <= 100:
            raise InputError(f"The volume cannot be {percent}.", "Choose from 0 to 100.")
        self._control("volume", percent)

    def tune(self, channel: str | None = None) -> None:
        """To the DJ with that id, or to the next channel."""
        status = self.status()
        ids = [one.id for one in status.channels]
        if not ids:
            raise InputError("The radio has no channels.", "Put some on its card with: skywave sync")
        if channel is None or (channel == "next" and channel not in ids):
            self._control("tune", (ids.index(status.channel) + 1) % len(ids) if status.channel in ids else 0)
        elif as_dj_id(channel) in ids:
            self._control("tune", ids.index(as_dj_id(channel)))
        else:
            raise InputError(f'The radio has no channel "{channel}".', suggest(channel, ids))

    def sleep(self, minutes: float | None) -> None:
        """0 is at once. None cancels the timer, and wakes the radio."""
        if minutes is not None and not 0 <= minutes <= MAX_SLEEP_MINUTES:
            raise InputError(
                f"Cannot sleep in {minutes:g} minutes.", f"Choose from 0 to {MAX_SLEEP_MINUTES}."
            )
        if minutes:
            self._control("sleep_ms", max(1, round(minutes * 60_000)))
        else:
            self._control("standby", minutes is not None)

    def set_alarm(self, at: str | None, zone: tzinfo) -> None:
        """Every day at that time in `zone`. None turns it off."""
        self._control("alarm", None if at is None else [minute_of_day(at), clock_changes(zone, time.time())])

    def set_light(self, on: bool) -> None:
        self._control("light", on)

    def play_tone(self) -> None:
        self._control("tone", None)

    def _control(self, name: str, value: object) -> None:
        self._session.ask("control", json.dumps([name, value], separators=(",", ":")).encode())


def _since_1970(seconds: int) -> int | None:
    return seconds + card.EPOCH if seconds else None


def minute_of_day(text: str) -> int:
    if found := re.fullmatch(r"(\d{1,2})(?:[:.]([0-5]\d))?\s*(am|pm)?", text.strip().lower()):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if 1 <= hour <= 12 if half else hour < 24:
            return (hour % 12 + 12 * (half == "pm") if half else hour) * 60 + minute
    raise InputError(f'"{text}" is not a time of day.', "Write it like 07:30, or off.")


def clock_changes(zone: tzinfo, now: float) -> list[list[int]]:
    """[minute since 2000, minutes ahead of UTC from then on], starting with today's."""

    def offset(minute: int) -> int:
        ahead = datetime.fromtimestamp(card.EPOCH + minute * 60, zone).utcoffset()
        return int(ahead.total_seconds()) // 60 if ahead else 0

    start = int(now - card.EPOCH) // 86_400 * 1440
    changes = [[0, offset(start)]]
    for day in range(start, start + _ALARM_DAYS * 1440, 1440):
        if offset(day + 1440) != changes[-1][1]:
            minute = next(at for at in range(day, day + 1441) if offset(at) != changes[-1][1])
            changes.append([minute, offset(minute)])
    return changes[:_ALARM_CHANGES]
