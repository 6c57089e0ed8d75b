"""Checking a MicroPython image, before anything is erased for it."""

import hashlib
import struct
from pathlib import Path

from skywave._radio.flashing.chips import CHIPS, Chip
from skywave.errors import InputError

MAX_IMAGE_BYTES = 16 * 1024 * 1024
_PROGRAM_MARK = b"\xe9"
_HEADER_BYTES = 24
_PARTITIONS_AT, _PARTITION_BYTES = 0x8000, 32
_APPLICATION_ENTRY = b"\xaa\x50\x00"


def read_image(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(MAX_IMAGE_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}.", "Check its name, or leave out --image to download one."
        ) from None


def flaw_of(image: bytes, chip: Chip) -> str | None:
    """The end of a sentence about the image, or None if it is sound."""
    if not (image.startswith(_PROGRAM_MARK) and _HEADER_BYTES < len(image) <= MAX_IMAGE_BYTES):
        return "is not an ESP32 image"
    made_for = int.from_bytes(image[12:14], "little")
    if made_for != chip.image_id:
        other = next((f"an {one.name}" for one in CHIPS if one.image_id == made_for), "another chip")
        return f"is for {other}, and this board is an {chip.name}"
    application = _application(image, chip)
    if application is None:
        return "holds only a part of the firmware, as an .app-bin file does"
    return None if _is_whole(image) and _is_whole(application) else "is cut short or damaged"


def _application(image: bytes, chip: Chip) -> bytes | None:
    table = image[_PARTITIONS_AT - chip.image_offset :][:0xC00]
    for at in range(0, len(table), _PARTITION_BYTES):
        if table.startswith(_APPLICATION_ENTRY, at):
            return image[int.from_bytes(table[at + 4 : at + 8], "little") - chip.image_offset :]
    return None


def _is_whole(program: bytes) -> bool:
    """A header and segments, padded to 16 bytes with a checksum last; then a hash, if the header says so."""
    try:
        segments, has_hash = struct.unpack_from("<xB21xB", program)
        end = _HEADER_BYTES
        for _ in range(segments):
            end += 8 + struct.unpack_from("<4xI", program, end)[0]
    except struct.error:
        return False
    end = (end | 15) + 1
    if has_hash:
        return program.startswith(hashlib.sha256(program[:end]).digest(), end)
    return len(program) >= end
