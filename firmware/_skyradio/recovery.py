"""The few bytes that outlive a reset, though not a power cut."""

import struct

import machine

from _skyradio.card import NO_NAME

_FIELDS = "<2sB7s7s"
_MARK = b"sw"


class Recovery:
    def __init__(self) -> None:
        self._rtc = machine.RTC()
        kept = self._rtc.memory()
        if len(kept) != struct.calcsize(_FIELDS) or kept[:2] != _MARK:
            kept = bytes(struct.calcsize(_FIELDS))
        _, self.clock_source, self.playing, self._suspect = struct.unpack(_FIELDS, kept)

    def save(self) -> None:
        fields = (_MARK, self.clock_source, self.playing, self._suspect)
        self._rtc.memory(struct.pack(_FIELDS, *fields))

    def blame(self) -> "bytes | None":
        """Count a crash against the clip that was playing. At its second, return its name."""
        twice = self.playing == self._suspect != NO_NAME
        self._suspect = self.playing
        self.save()
        return self.playing if twice else None
