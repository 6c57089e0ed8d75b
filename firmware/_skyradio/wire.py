"""The frames that host and radio exchange. The host imports this module too."""

import struct
from binascii import crc32
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PROTOCOL = 1
PORT = 7597
BAUD = 115_200
FAST_BAUDS = (921_600, 460_800, 230_400)
# After this much quiet the radio goes back to BAUD.
SESSION_MS = 4000
# The board's input ring holds 259 bytes. The radio sends CREDIT for each CREDIT_BYTES of a frame it takes.
WINDOW, CREDIT, CREDIT_BYTES = 256, 6, 64

MAGIC = b"\xa5\x5a"
# Magic, payload length, its complement, sequence number, operation, protocol.
HEADER = "<2sHHIBB"
HEADER_BYTES = 12
# A file's name and an offset, padded so that the data after it is aligned for DMA.
PLACE = "<8sI"
MAX_DATA = 2048
# Only the connection that has sent BEGIN may send a large frame.
SMALL_FRAME, LARGE_FRAME = 256, HEADER_BYTES + 12 + MAX_DATA + 16

# A request's operation is its place here: only append.
REQUESTS = (
    "hello", "bye", "status", "log", "clock", "control", "echo", "baud",
    "head", "read", "check", "list", "begin", "space", "write", "remove", "commit", "clear",
)  # fmt: skip
DONE, REFUSED, AGAIN, CHALLENGE = 128, 129, 130, 131
LOG_ENTRIES, LOG_PAGE = 12, 4
MORE, WHOLE, BROKEN = 0, 1, 2
# In the status, in place of the Wi-Fi driver's own codes.
WIFI_NO_ROOM, WIFI_FAILED = -1, -2


def hmac(key: bytes, message: "Any") -> bytes:
    """HMAC-SHA256, for keys of up to 64 bytes. MicroPython has no hmac module."""
    pad = bytearray(b"\x36" * 64)
    for at, byte in enumerate(key):
        pad[at] ^= byte
    inner = sha256(pad)
    inner.update(message)
    for at in range(64):
        pad[at] ^= 0x36 ^ 0x5C
    outer = sha256(pad)
    outer.update(inner.digest())
    return bytes(outer.digest())


def session_key(pairing_key: str, radio_nonce: bytes, host_nonce: bytes) -> bytes:
    return hmac(sha256(pairing_key.encode()).digest(), radio_nonce + host_nonce)


def seal(key: bytes, frame: "Any") -> bytes:
    """A CRC on a cable, where there is no key."""
    return hmac(key, frame)[:16] if key else struct.pack("<I", crc32(frame))


def pack(key: bytes, sequence: int, operation: int, payload: bytes) -> bytearray:
    """In place, since the board has no room for a third copy of a long answer."""
    size = len(payload)
    end = HEADER_BYTES + size
    frame = bytearray(end + (16 if key else 4))
    struct.pack_into(HEADER, frame, 0, MAGIC, size, size ^ 0xFFFF, sequence, operation, PROTOCOL)
    frame[HEADER_BYTES:end] = payload
    frame[end:] = seal(key, memoryview(frame)[:end])
    return frame


class Reader:
    """Gathers one frame in `buffer`. Fill it from `have` up to `need`, then call took()."""

    def __init__(self, size: int, seal_bytes: int) -> None:
        self.buffer = bytearray(size)
        self._seal_bytes = seal_bytes
        self.reset()

    def reset(self) -> None:
        self.have, self.need = 0, HEADER_BYTES

    def feed(self, byte: int) -> int:
        """Skips whatever comes before a frame's magic."""
        if self.have < 2 and byte != MAGIC[self.have]:
            self.have = int(byte == MAGIC[0])
            return MORE
        self.buffer[self.have] = byte
        return self.took(1)

    def took(self, count: int) -> int:
        self.have += count
        if self.have < self.need:
            return MORE
        if self.need > HEADER_BYTES:
            return WHOLE
        magic, size, complement = struct.unpack_from(HEADER, self.buffer)[:3]
        self.need += size + self._seal_bytes
        if magic == MAGIC and size ^ complement == 0xFFFF and self.need <= len(self.buffer):
            return MORE
        self.reset()
        return BROKEN

    def open(self, key: bytes) -> "tuple[int, int, int, memoryview] | None":
        """A whole frame's sequence number, operation, protocol and payload; None if its seal is wrong."""
        view, end = memoryview(self.buffer), self.need - self._seal_bytes
        self.reset()
        difference = 0
        for at, byte in enumerate(seal(key, view[:end])):  # Takes as long wherever they differ.
            difference |= byte ^ view[end + at]
        sequence, operation, protocol = struct.unpack_from(HEADER, view)[3:]
        return None if difference else (sequence, operation, protocol, view[HEADER_BYTES:end])
