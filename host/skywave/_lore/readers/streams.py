"""A dump's text in blocks, whatever it is packed in. Nothing is ever unpacked to disk."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Generator, Iterator
from typing import BinaryIO

from skywave._support.files import ENCODINGS, encoding_of

BLOCK_BYTES = 1 << 16
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_UNPACKERS: dict[bytes, Callable[..., object]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


class DamagedError(Exception):
    """The file cannot be read past this point. The message says why."""


def text_blocks(file: BinaryIO) -> Generator[str, None, None]:
    """A dump is too large to judge whole. Its first block that is not plain ASCII stands for it."""
    decoder = None
    for number, block in enumerate(_byte_blocks(file)):
        if decoder is None and (0 in block or not block.isascii()):
            if not (encoding := encoding_of(_whole_characters(block))):
                raise DamagedError(f"it is not text in {ENCODINGS}")
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        text = decoder.decode(block) if decoder else block.decode("ascii")
        yield text if number else text.lstrip("\ufeff \t\r\n")


def _whole_characters(block: bytes) -> bytes:
    """Cut where no encoding can be in the middle of a character."""
    ends = range(len(block) // 4 * 4, 0, -4)
    return block[: next((end for end in ends if block[end - 2 : end].isascii()), 0)]


def _byte_blocks(file: BinaryIO) -> Iterator[bytes]:
    magic = file.read(len(_SEVEN_ZIP))
    file.seek(0)
    if magic == _SEVEN_ZIP:
        from skywave._lore.readers.seven_zip import unpack

        try:
            yield from unpack(file, BLOCK_BYTES)
        except Exception as error:  # py7zr lets through whatever its many decoders raise.
            raise DamagedError(
                f"the 7z archive cannot be unpacked ({error or type(error).__name__})"
            ) from None
        return
    unpacker = next((opener for mark, opener in _UNPACKERS.items() if magic.startswith(mark)), None)
    stream = unpacker(file) if unpacker else file
    try:
        # read1, because read would lose the last good block of a truncated file.
        while block := stream.read1(BLOCK_BYTES):  # type: ignore[attr-defined]
            yield block
    except EOFError:
        raise DamagedError("the file is cut short") from None
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise DamagedError(f"the file is damaged ({error})") from None
