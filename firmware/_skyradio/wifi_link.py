"""Requests over Wi-Fi. Nothing here waits for the network, and only the key's holder is answered."""

import os
import select
import time

from _skyradio import wire
from _skyradio.loading import unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.radio import Radio
    from _skyradio.requests import Requests

# Of each: the newest displaces the one that has been quiet longest, but a stranger never displaces an owner.
_MAX_STRANGERS = 2
_MAX_OWNERS = 2
_STRANGER_MS = 30_000
_OWNER_MS = 900_000
_CHECK_MS = 1000
_GREETING_BYTES = wire.HEADER_BYTES + 16 + 16
_NTP_RETRY_MS, _NTP_REFRESH_MS = 60_000, 6 * 3_600_000


class _Caller:
    def __init__(self, connection: "Any") -> None:
        self.socket = connection
        self.reader = wire.Reader(_GREETING_BYTES, 16)
        self.nonce = os.urandom(16)
        self.key = b""
        self.sequence = -1
        self.unsent = wire.pack(b"", 0, wire.CHALLENGE, self.nonce)
        self.heard_at = time.ticks_ms()


class WifiLink:
    def __init__(self, radio: "Radio", requests: "Requests", wlan: "Any", server: "Any") -> None:
        self._radio = radio
        self._requests = requests
        self._wlan = wlan
        self._ntp: Any = None
        self._ntp_at, self._ntp_wait_ms = time.ticks_ms(), 0
        self._server = server
        self._poller = select.poll()
        if server:
            self._poller.register(server, select.POLLIN)
        self._callers: list[_Caller] = []
        self._checked_at = time.ticks_ms()
        self._connected = self._has_host = False

    def describe(self) -> "list[Any]":
        return [self._wlan.status(), self._wlan.ifconfig()[0]]

    def turn(self) -> bool:
        now = time.ticks_ms()
        if not self._connected or time.ticks_diff(now, self._checked_at) > _CHECK_MS:
            self._checked_at, self._connected = now, self._wlan.isconnected()
        try:
            self._ask_the_time()
            for _ in self._poller.ipoll(0):
                self._accept()
        except OSError as error:
            self._radio.memory.log("network: " + repr(error))
        self._has_host = False
        for caller in self._callers:
            quiet_ms = time.ticks_diff(now, caller.heard_at)
            self._has_host = self._has_host or (bool(caller.key) and quiet_ms < wire.SESSION_MS)
            try:
                if quiet_ms > (_OWNER_MS if caller.key else _STRANGER_MS) or not self._attend(caller):
                    self._drop(caller)
            except OSError:
                self._drop(caller)
        return self._has_host

    def _ask_the_time(self) -> None:
        now = time.ticks_ms()
        ntp, self._ntp = self._ntp, None  # So that an error ends the attempt.
        if ntp:
            if ntp.turn():
                self._ntp = ntp
            elif ntp.has_set_clock:
                self._ntp_wait_ms = _NTP_REFRESH_MS
        elif time.ticks_diff(now, self._ntp_at) >= self._ntp_wait_ms:
            self._ntp_at, self._ntp_wait_ms = now, 0
            host = self._radio.settings.ntp_host
            if self._connected and host and not self._has_host:  # A sync needs the room, and sets the clock.
                from _skyradio.ntp import Ntp

                unload("ntp")
                self._ntp_wait_ms = _NTP_RETRY_MS
                self._ntp = Ntp(host, self._wlan.ifconfig()[3], self._radio.clock)

    def _accept(self) -> None:
        connection = self._server.accept()[0]
        connection.setblocking(False)
        self._make_room(False, _MAX_STRANGERS)
        self._callers.append(_Caller(connection))

    def _make_room(self, owners: bool, limit: int) -> None:
        alike = [caller for caller in self._callers if bool(caller.key) == owners]
        if len(alike) >= limit:
            now = time.ticks_ms()
            self._drop(max(alike, key=lambda caller: time.ticks_diff(now, caller.heard_at)))

    def _drop(self, caller: _Caller) -> None:
        self._callers.remove(caller)
        self._requests.release(caller.reader)
        caller.socket.close()

    def _attend(self, caller: _Caller) -> bool:
        """Takes at most one request. False if the caller has gone or must go."""
        reader, progress = caller.reader, wire.MORE
        while not caller.unsent and progress == wire.MORE:
            count = caller.socket.readinto(memoryview(reader.buffer)[reader.have : reader.need])
            if not count:
                return count is None
            progress = reader.took(count)
        if progress == wire.BROKEN or (progress == wire.WHOLE and not self._serve(caller)):
            return False
        caller.unsent = caller.unsent[caller.socket.write(caller.unsent) or 0 :]
        return True

    def _serve(self, caller: _Caller) -> bool:
        key = caller.key
        if not key:  # The first frame opens with the host's own nonce.
            host_nonce = bytes(caller.reader.buffer[wire.HEADER_BYTES : wire.HEADER_BYTES + 16])
            key = wire.session_key(self._radio.settings.key, caller.nonce, host_nonce)
        frame = caller.reader.open(key)
        if frame is None or frame[0] <= caller.sequence or frame[1] >= wire.DONE:
            return False
        if not caller.key:
            self._make_room(True, _MAX_OWNERS)
            caller.reader.buffer = bytearray(wire.SMALL_FRAME)
        caller.key, caller.sequence, caller.heard_at = key, frame[0], time.ticks_ms()
        outcome, answer = self._requests.answer(caller.reader, frame[1], frame[2], frame[3])
        caller.unsent = wire.pack(key, frame[0], outcome, answer)
        return True
