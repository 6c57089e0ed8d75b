"""A dump's text in blocks, whatever it is packed in. Nothing is ever unpacked to disk."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Generator, Iterator
from typing import BinaryIO

from skywave._support.files import unicode_encoding

BLOCK_BYTES = 1 << 16
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_UNPACKERS: dict[bytes, Callable[..., object]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}


class DamagedError(Exception):
    """The file cannot be read past this point. The message says why."""


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("skywave-cp1252", _as_windows_1252)


def text_blocks(file: BinaryIO) -> Generator[str, None, None]:
    decoder = None
    for block in _byte_blocks(file):
        if decoder is None:
            encoding = unicode_encoding(block)
            errors = "skywave-cp1252" if encoding == "utf-8" else "replace"
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            yield decoder.decode(block).lstrip("\ufeff \t\r\n")
        else:
            yield decoder.decode(block)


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
