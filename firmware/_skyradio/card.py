"""The card format. The host imports this module, so it uses only what both Pythons have."""

import struct
from binascii import crc32
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
CODEC_IMA_32K = 1
MAGIC = b"SKYWAVE\0"
FOLDER = "SKYWAVE"
MOUNT = "/sd"
ROOT = MOUNT + "/" + FOLDER + "/"
STATE_FILES = ("STATE0.BIN", "STATE1.BIN")
REPORT_FILE = "REPORT.BIN"
SECTOR = 512
BLOCK_SAMPLES = 1017
HOUR_MS, DAY_MS = 3_600_000, 86_400_000
# Times on the card and on the wire count from 2000, as the board does.
EPOCH = 946_684_800

# A file's name is the first six bytes of its SHA-256, then its type.
NAME_BYTES = 7
CLIP, TABLE = 0, 1
NO_NAME = bytes(NAME_BYTES)
MAX_REPORTED = 32
_SUFFIXES = (".WAV", ".BIN")
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"

# The kinds of item that the radio tells apart. It plays any other code, which the host defines.
SONG, TIME_CHECK, ALERT, MESSAGE = 0, 3, 4, 5

State = namedtuple("State", "magic format codec tidy generation written index channels music songs timezone")
Channel = namedtuple("Channel", "station station_name id name music songs days_at days")
Day = namedtuple("Day", "number schedule items starts_ms ends_ms has_gap")
Item = namedtuple("Item", "hour_minute start_block blocks first_block fade_blocks kind clip title")
Report = namedtuple("Report", "names")


class NewerCardError(Exception):
    """The card was written by a later release. The argument is its format."""


class Layout:
    """A record of a fixed size: its fields, zeros, and a CRC-32 of both."""

    def __init__(self, record: "Any", fields: str, size: int) -> None:
        self._record = record
        self._fields = fields
        self.size = size

    def pack(self, record: "tuple[Any, ...]") -> bytes:
        body = struct.pack(self._fields, *record)
        body += bytes(self.size - 4 - len(body))
        return body + struct.pack("<I", crc32(body))

    def unpack(self, data: bytes) -> "Any":
        if len(data) != self.size or struct.pack("<I", crc32(data[:-4])) != data[-4:]:
            raise ValueError("damaged record")
        return self._record(*struct.unpack_from(self._fields, data))

    def read(self, file: "Any", number: int, start: int = 0) -> "Any":
        file.seek(start + number * self.size)
        return self.unpack(file.read(self.size))


STATE = Layout(State, "<8sHBBII7sH7sH64s", SECTOR)
CHANNEL = Layout(Channel, "<8s48s56s56s7sHIH", 192)
DAY = Layout(Day, "<H7sHiiB", 24)
ITEM = Layout(Item, "<hIIIHB7s36s", 64)
REPORT = Layout(Report, "<224s", SECTOR)


def valid_states(sectors: "list[bytes]") -> "list[State]":
    """The states that those sectors hold, newest first."""
    states = []
    for sector in sectors:
        try:
            state = STATE.unpack(sector)
        except ValueError:
            continue
        if state.magic == MAGIC:
            if state.format > FORMAT or state.codec != CODEC_IMA_32K:
                raise NewerCardError(state.format)
            states.append(state)
    return sorted(states, key=lambda state: -state.generation)


def reported_names(sector: bytes) -> "list[bytes]":
    """The files that the radio could not play."""
    try:
        names = REPORT.unpack(sector).names
    except ValueError:
        return []
    found = [names[at : at + NAME_BYTES] for at in range(0, len(names), NAME_BYTES)]
    return [name for name in found if name != NO_NAME and is_name(name)]


def pack_report(names: "list[bytes]") -> bytes:
    return REPORT.pack((b"".join(names),))


def is_name(name: bytes) -> bool:
    return len(name) == NAME_BYTES and name[6] < len(_SUFFIXES)


def shard_of(number: int) -> str:
    return f"{number:02X}"


def path_of(name: bytes) -> str:
    """Where a file lies inside FOLDER. No name can spell a path outside it."""
    if not is_name(name):
        raise ValueError("not a file name")
    bits = int.from_bytes(name[1:6], "big")
    stem = "".join([_DIGITS[bits >> shift & 31] for shift in range(35, -5, -5)])
    return shard_of(name[0]) + "/" + stem + _SUFFIXES[name[6]]


def name_of(shard: int, file_name: str) -> "bytes | None":
    """The reverse of path_of; None for a file that is not ours."""
    stem, suffix = file_name[:8].upper(), file_name[8:].upper()
    if suffix not in _SUFFIXES or not all(digit in _DIGITS for digit in stem):
        return None
    return bytes([shard]) + int(stem, 32).to_bytes(5, "big") + bytes([_SUFFIXES.index(suffix)])


def text(field: bytes) -> str:
    try:
        return field.rstrip(b"\0").decode()
    except UnicodeError:
        return "?"


def blocks_to_ms(blocks: int) -> int:
    return blocks * BLOCK_SAMPLES // 32


def ms_to_blocks(ms: int) -> int:
    return ms * 32 // BLOCK_SAMPLES


def starts_ms(item: Item) -> int:
    """From the start of the UTC day. An hour that spans midnight is in both days, so this can be negative."""
    return int(item.hour_minute) * 60_000 + blocks_to_ms(item.start_block)


def ends_ms(item: Item) -> int:
    return int(item.hour_minute) * 60_000 + blocks_to_ms(item.start_block + item.blocks)
