"""A conversation with a radio, whatever carries it."""

import json
import struct
import time
from abc import ABC, abstractmethod
from typing import Any

from _skyradio import card, wire
from skywave._support.computer_clock import checked_now
from skywave.errors import SkywaveError

RESUME_ADVICE = "Check the radio and its link, then run the command again: a sync goes on where it stopped."


class RefusedError(SkywaveError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The radio refused a request ({reason}).", RESUME_ADVICE)
        self.reason = reason


class Session(ABC):
    hello: dict[str, Any]
    """The radio's `hostname`, the newest card `format` it reads, and its `card`'s condition."""
    bytes_per_second: float

    @abstractmethod
    def _exchange(self, operation: int, payload: bytes) -> tuple[int, int, bytes]:
        """The answer's operation, protocol and payload."""

    @abstractmethod
    def close(self) -> None: ...

    def speed_up(self) -> None:  # noqa: B027
        """Prepare for bulk, where the link has a way to."""

    def ask(self, request: str, payload: bytes = b"") -> bytes:
        return self._accept(*self._exchange(wire.REQUESTS.index(request), payload))

    def ask_json(self, request: str, payload: bytes = b"") -> Any:
        return json.loads(self.ask(request, payload).decode(errors="replace"))

    def set_clock(self) -> None:
        """A request that was slow or sent twice carried a stale time, so it is made again."""
        for _ in range(5):
            began = checked_now()
            self.ask("clock", struct.pack("<Q", round((began - card.EPOCH) * 1000)))
            if time.time() - began < 0.3:
                return

    @staticmethod
    def _accept(outcome: int, protocol: int, payload: bytes) -> bytes:
        if protocol != wire.PROTOCOL:
            fix = "Upgrade Skywave." if protocol > wire.PROTOCOL else "Update it with: skywave flash --update"
            raise SkywaveError(
                f"The radio speaks protocol {protocol}, and this Skywave {wire.PROTOCOL}.", fix
            )
        if outcome != wire.DONE:
            raise RefusedError("".join(filter(str.isprintable, payload.decode(errors="replace"))))
        return payload
