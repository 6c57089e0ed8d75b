"""A session over Wi-Fi, in which every frame proves that its sender holds the pairing key."""

import json
import os
import socket

from _skyradio import wire
from skywave._radio.transport.discovery import find_radio, split_address
from skywave._radio.transport.session import RESUME_ADVICE, Session
from skywave.errors import InputError, SkywaveError

_CONNECT_SECONDS = 8
_ANSWER_SECONDS = 30
# The radio hangs up on a wrong key, but also on the oldest caller when there are too many.
_GREETINGS = 3
_KEY_ADVICE = (
    "Give it with --key or SKYWAVE_KEY. skywave flash stores a radio's key on the computer it runs on."
)


def answers(target: str) -> bool:
    """Whether something at the address greets a caller, as a radio does before it asks for the key."""
    try:
        host, port = split_address(target, wire.PORT)
        with socket.create_connection((find_radio(host), port), _CONNECT_SECONDS) as link:
            return bool(link.recv(wire.SMALL_FRAME))
    except (OSError, SkywaveError):
        return False


class WifiSession(Session):
    bytes_per_second = 100_000

    def __init__(self, target: str, keys: list[str]) -> None:
        self._target = target
        host, port = split_address(target, wire.PORT)
        if not keys:
            raise InputError(f"There is no pairing key for {target}.", _KEY_ADVICE)
        self._address = (find_radio(host), port)
        if not any(self._greet(key) for _ in range(_GREETINGS) for key in keys):
            raise InputError(f"The radio at {target} refused the pairing key.", _KEY_ADVICE)

    def close(self) -> None:
        self._socket.close()

    def _greet(self, pairing_key: str) -> bool:
        try:
            self._socket = socket.create_connection(self._address, _CONNECT_SECONDS)
        except OSError as error:
            raise SkywaveError(
                f"Cannot reach a radio at {self._target}: {error.strerror or error}.",
                "Check that it is on and on this network. Over USB, skywave radio status shows its address.",
            ) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._sequence, nonce = 0, os.urandom(16)
        try:
            _, operation, protocol, challenge = self._receive(b"")
            self._accept(wire.DONE if operation == wire.CHALLENGE else operation, protocol, b"")
            self._key = wire.session_key(pairing_key, challenge, nonce)
            self._socket.settimeout(_ANSWER_SECONDS)
            self.hello = json.loads(self._accept(*self._converse(wire.REQUESTS.index("hello"), nonce)))
        except ConnectionError:
            self.close()
            return False
        except (OSError, ValueError):
            self.close()
            raise SkywaveError(
                f"What answers at {self._target} is not your radio.", "Check the address."
            ) from None
        return True

    def _exchange(self, operation: int, payload: bytes) -> tuple[int, int, bytes]:
        try:
            return self._converse(operation, payload)
        except (OSError, ValueError):
            raise SkywaveError(
                f"The link to {self._target} was lost, or another sync took over.", RESUME_ADVICE
            ) from None

    def _converse(self, operation: int, payload: bytes) -> tuple[int, int, bytes]:
        self._sequence += 1
        self._socket.sendall(wire.pack(self._key, self._sequence, operation, payload))
        sequence, outcome, protocol, answer = self._receive(self._key)
        if sequence != self._sequence or outcome < wire.DONE:
            raise ValueError("replayed")
        return outcome, protocol, answer

    def _receive(self, key: bytes) -> tuple[int, int, int, bytes]:
        reader, progress = wire.Reader(wire.LARGE_FRAME, 16 if key else 4), wire.MORE
        while progress == wire.MORE:
            count = self._socket.recv_into(memoryview(reader.buffer)[reader.have : reader.need])
            if not count:
                raise ConnectionError
            progress = reader.took(count)
        frame = reader.open(key) if progress == wire.WHOLE else None
        if frame is None:
            raise ValueError("damaged or forged")
        return *frame[:3], bytes(frame[3])
