"""Requests over Wi-Fi. Nothing here waits for the network, and only the key's holder is answered."""

import os
import select
import socket
import time

import network

from _skyradio import wire
from _skyradio.ntp import Ntp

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


class _Caller:
    def __init__(self, connection: "Any") -> None:
        self.socket = connection
        self.reader = wire.Reader(wire.SMALL_FRAME, 16)
        self.nonce = os.urandom(16)
        self.key = b""
        self.sequence = -1
        self.unsent = wire.pack(b"", 0, wire.CHALLENGE, self.nonce)
        self.heard_at = time.ticks_ms()


class WifiLink:
    def __init__(self, radio: "Radio", requests: "Requests") -> None:
        self._radio = radio
        self._requests = requests
        network.hostname(radio.settings.hostname)  # Before connecting, or mDNS keeps the default.
        self._wlan = network.WLAN(network.WLAN.IF_STA)
        self._wlan.active(True)
        self._wlan.config(pm=self._wlan.PM_NONE)  # Dozing would delay every request.
        radio.player.pump()
        self._wlan.connect(radio.settings.wifi_name, radio.settings.wifi_password)
        self._ntp = Ntp(radio.settings.ntp_host, radio.clock, self._wlan)
        self._server: Any = None
        self._poller = select.poll()
        self._callers: list[_Caller] = []
        self._checked_at = time.ticks_ms()
        self._connected = self._has_host = False

    def describe(self) -> "list[Any]":
        return [self._wlan.status(), self._wlan.ifconfig()[0]]

    def turn(self) -> bool:
        now = time.ticks_ms()
        if self._server is None or time.ticks_diff(now, self._checked_at) > _CHECK_MS:
            self._checked_at, self._connected = now, self._wlan.isconnected()
        try:
            self._ntp.turn(self._connected)
            if self._server is None and self._connected and self._radio.settings.key:
                self._listen()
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

    def _listen(self) -> None:
        self._server = server = socket.socket()
        server.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        server.bind(("0.0.0.0", wire.PORT))
        server.listen(4)
        server.setblocking(False)
        self._poller.register(server, select.POLLIN)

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
        caller.key, caller.sequence, caller.heard_at = key, frame[0], time.ticks_ms()
        outcome, answer = self._requests.answer(caller.reader, frame[1], frame[2], frame[3])
        caller.unsent = wire.pack(key, frame[0], outcome, answer)
        return True
