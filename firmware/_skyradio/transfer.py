"""The radio's half of a sync. Each request is short, and safe to repeat if its answer is lost."""

import errno
import os
import struct
from hashlib import sha256

from _skyradio import card, wire
from _skyradio.card import ROOT
from _skyradio.storage import close_quietly

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from _skyradio.radio import Radio

# A power cut loses at most this much of a file.
_FLUSH_BYTES = 65_536
_CHECK_SECTORS = 256
# Longer answers would need more heap in one piece.
_LIST_BYTES, _READ_BYTES = 500, 512


def _make_folder(path: str) -> None:
    try:
        os.mkdir(path)
    except OSError as error:
        if error.errno != errno.EEXIST:
            raise


def _path(payload: memoryview) -> str:
    return ROOT + card.path_of(bytes(payload[: card.NAME_BYTES]))


class Transfer:
    """Its methods are named after wire.REQUESTS, and raise ValueError with the reason for a refusal."""

    def __init__(self, radio: "Radio") -> None:
        self._radio = radio
        self._storage = radio.storage
        self._pump = radio.player.pump
        self._file: Any = None
        self._hash: Any = None
        self._opened: Any = None

    def close(self) -> None:
        self._pump()
        self.forget()
        self._pump()

    def forget(self) -> None:
        close_quietly(self._file)
        self._file = self._hash = self._opened = None

    def _open(self, path: str, mode: str) -> bool:
        """Says whether it had to be opened afresh."""
        wanted = (path, mode == "rb")
        if wanted == self._opened and mode != "wb":
            return False
        self.close()
        self._file = open(path, mode)
        self._opened = wanted
        self._pump()
        return True

    def head(self, payload: memoryview) -> bytes:
        if payload[0] < 2:
            return self._storage.read_sector(card.STATE_FILES[payload[0]])
        return b"".join(self._storage.reported)

    def read(self, payload: memoryview) -> bytes:
        self.close()
        with open(_path(payload), "rb") as file:
            file.seek(struct.unpack(wire.PLACE, payload)[1])
            return bytes(file.read(_READ_BYTES))

    def check(self, payload: memoryview) -> bytes:
        """Hashes some more of a file, as read back from the card. Empty until it has the verdict."""
        if self._open(_path(payload), "rb"):
            self._hash = sha256()
        sector = bytearray(card.SECTOR)
        for _ in range(_CHECK_SECTORS):
            self._pump()
            count = self._file.readinto(sector)
            self._hash.update(sector if count == card.SECTOR else sector[:count])
            if count < card.SECTOR:
                intact = self._hash.digest()[:6] == bytes(payload[:6])
                self.close()
                return bytes([intact])
        return b""

    def list(self, payload: memoryview) -> bytes:
        """From a shard and a place in it: where to go on, then names and sizes."""
        self.close()
        first, skip = struct.unpack("<HH", payload)
        found, end = b"", min(256, first + 32)
        for shard in range(first, end):
            self._pump()
            folder = ROOT + card.shard_of(shard)
            try:
                entries = os.ilistdir(folder)
            except OSError as error:
                if error.errno != errno.ENOENT:
                    raise
                continue
            for place, entry in enumerate(entries):
                if len(found) > _LIST_BYTES:
                    return struct.pack("<HH", shard, place) + found
                name = card.name_of(shard, entry[0])
                if name and entry[1] == 0x8000 and (place >= skip or shard > first):
                    size = entry[3] if len(entry) > 3 else os.stat(folder + "/" + entry[0])[6]
                    found += name + struct.pack("<I", size)
        return struct.pack("<HH", end, 0) + found

    def begin(self, payload: memoryview) -> None:
        self.close()
        _make_folder(ROOT[:-1])
        for name in card.STATE_FILES + (card.REPORT_FILE,):
            self._pump()
            if len(self._storage.read_sector(name)) != card.SECTOR:
                with open(ROOT + name, "wb") as file:
                    file.write(bytes(card.SECTOR))

    def space(self, payload: memoryview) -> bytes:
        return struct.pack("<II", *self._storage.space())

    def write(self, payload: memoryview) -> bytes:
        """Adds to a file if the offset is its size, and answers with its size. Offset 0 starts it afresh."""
        path, offset = _path(payload), struct.unpack_from(wire.PLACE, payload)[1]
        if not offset:
            self.close()
            _make_folder(path[: len(ROOT) + 2])
            self._pump()
            self._radio.player.let_go(bytes(payload[: card.NAME_BYTES]))
        self._open(path, "ab" if offset else "wb")
        if self._file.tell() == offset:
            self._file.write(payload[12:])
            if self._file.tell() // _FLUSH_BYTES != offset // _FLUSH_BYTES:
                self._pump()
                self._file.flush()
        return struct.pack("<I", self._file.tell())

    def remove(self, payload: memoryview) -> None:
        self.close()
        path, cue, state = _path(payload), self._radio.player.cue, self._storage.state
        if (cue and cue.path == path) or (state and state.index == bytes(payload)):
            raise ValueError("in use")
        os.remove(path)

    def commit(self, payload: memoryview) -> None:
        self.close()
        sector, old = bytes(payload), self._storage.state
        states = card.valid_states([sector])
        if states == [old]:
            return
        if not states or states[0].generation != (old.generation + 1 if old else 0):
            raise ValueError("overtaken")
        with open(ROOT + card.STATE_FILES[states[0].generation % 2], "r+b") as file:
            file.write(sector)
        self._pump()
        self._storage.load_state()
        self._radio.card_changed()

    def clear(self, payload: memoryview) -> None:
        self._storage.report([])
