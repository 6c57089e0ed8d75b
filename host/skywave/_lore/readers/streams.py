"""A dump's text in blocks, whatever it is packed in. Nothing is ever unpacked to disk."""

import bz2
import codecs
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import BinaryIO

from skywave._support.files import ENCODINGS, encoding_of

BLOCK_BYTES = 1 << 16
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_UNPACKERS: dict[bytes, Callable[..., object]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_XML_OPENING = re.compile(rb"""\s*<(?!\0)(?:\?xml[^>]*encoding=["']([\w-]+))?""")
# Old wikis hold bytes that were pasted in from Windows, whatever their export declares.
_STRAY_BYTES = "skywave-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAY_BYTES, _as_windows_1252)


class DamagedError(Exception):
    """The file cannot be read past this point. The message says why."""


def text_blocks(file: BinaryIO) -> Generator[str, None, None]:
    decoder = None
    for block in _byte_blocks(file):
        if decoder:
            yield decoder.decode(block)
        else:
            decoder = codecs.getincrementaldecoder(_encoding(block))(_STRAY_BYTES)
            yield decoder.decode(block).lstrip("\ufeff \t\r\n")


def _encoding(start: bytes) -> str:
    """XML is in UTF-8 unless it declares otherwise, or does not open in ASCII."""
    if opening := _XML_OPENING.match(start.removeprefix(codecs.BOM_UTF8)):
        declared = (opening[1] or b"utf-8").decode()
        with suppress(LookupError, UnicodeError):
            # An editor that saves it in another encoding leaves the declaration as it was.
            if opening[0].decode(declared, _STRAY_BYTES) == opening[0].decode("latin-1"):
                return "cp1252" if codecs.lookup(declared).name == "iso8859-1" else declared
        return "utf-8"
    if encoding := encoding_of(_whole_characters(start)):
        return encoding
    raise DamagedError(f"it is not text in {ENCODINGS}")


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
