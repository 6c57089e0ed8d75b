"""The card in a radio."""

import struct
from collections.abc import Callable

from _skyradio import card, wire
from skywave._radio.sync.tables import Name
from skywave._radio.sync.volume import REFORMAT_ADVICE, CardFullError
from skywave._radio.transport.session import RESUME_ADVICE, RefusedError, Session
from skywave.errors import SkywaveError

CARD_TROUBLES = {
    "missing": ("The radio finds no card.", "Push the card in, and check the SD module's wires and power."),
    "exfat": ("The radio's card is formatted as exFAT, which it cannot read.", REFORMAT_ADVICE),
    "unformatted": ("The radio cannot read its card's format.", REFORMAT_ADVICE),
    "newer": (
        "The radio's card is in a newer format than its firmware reads.",
        "Upgrade Skywave, then run: skywave flash --update",
    ),
}
_TROUBLES = CARD_TROUBLES | {
    "overtaken": ("The radio restarted, or another sync took over.", RESUME_ADVICE),
    "card error": ("The radio's card keeps failing.", "Shorten the SD module's wires, or try another card."),
}
# After each the radio restarts the card at a lower speed.
_CARD_ERRORS = 4


class RadioVolume:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.bytes_per_second: float | None = session.bytes_per_second
        if session.hello["format"] < card.FORMAT:
            raise SkywaveError(
                "The radio's firmware is too old for this card.", "Run: skywave flash --update"
            )

    def states(self) -> list[bytes]:
        return [self._ask("head", bytes([slot])) for slot in (0, 1)]

    def reported(self) -> list[Name]:
        names = self._ask("head", b"\2")
        return [names[at : at + card.NAME_BYTES] for at in range(0, len(names), card.NAME_BYTES)]

    def begin(self) -> None:
        self._ask("begin")
        self._session.speed_up()
        self.bytes_per_second = self._session.bytes_per_second

    def space(self) -> tuple[int, int]:
        cluster, free = struct.unpack("<II", self._ask("space"))
        return cluster, cluster * free

    def listing(self) -> dict[Name, int]:
        found: dict[Name, int] = {}
        place = bytes(4)
        while struct.unpack("<HH", place)[0] < 256:
            answer = self._ask("list", place)
            place = answer[:4]
            found.update(struct.iter_unpack("<7sI", answer[4:]))
        return found

    def read(self, name: Name) -> bytes:
        data = b""
        while more := self._ask("read", struct.pack(wire.PLACE, name, len(data)), instead={"no file": b""}):
            data += more
        return data

    def write(self, name: Name, data: bytes, start: int, advance: Callable[[float], None]) -> None:
        at, setbacks = start, 0
        while at < len(data) and setbacks < _CARD_ERRORS:  # Else the check that follows fails.
            end = (at // wire.MAX_DATA + 1) * wire.MAX_DATA  # Whole sectors, wherever it resumed.
            (size,) = struct.unpack(
                "<I", self._ask("write", struct.pack(wire.PLACE, name, at) + data[at:end])
            )
            advance(size - at)
            setbacks += size <= at
            at = size

    def is_intact(self, name: Name) -> bool:
        verdict = b""
        while not verdict:
            verdict = self._ask("check", name, instead={"no file": b"\0", "card error": b"\0"})
        return verdict == b"\1"

    def remove(self, name: Name) -> bool:
        return not self._ask("remove", name, instead={"no file": b"", "in use": b"kept"})

    def commit(self, sector: bytes) -> None:
        self._ask("commit", sector)
        self._ask("space")  # Its status gives the free space as it was last asked for.

    def clear_report(self) -> None:
        self._ask("clear")

    def _ask(self, request: str, payload: bytes = b"", instead: dict[str, bytes] | None = None) -> bytes:
        """`instead` gives the answer to assume for a refusal that is expected."""
        for _ in range(_CARD_ERRORS):
            try:
                return self._session.ask(request, payload)
            except RefusedError as error:
                refusal = error
            if refusal.reason != "card error":
                break
        if instead and refusal.reason in instead:
            return instead[refusal.reason]
        if refusal.reason == "full":
            raise CardFullError
        raise SkywaveError(*_TROUBLES[refusal.reason]) if refusal.reason in _TROUBLES else refusal
