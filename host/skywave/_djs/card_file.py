"""A character card's JSON, from a text file or from inside a PNG."""

import base64
import binascii
import json
import re
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skywave._support.files import read_text
from skywave.errors import InputError

MAX_PNG_BYTES = 50_000_000
MAX_CARD_BYTES = 20_000_000
_PNG = b"\x89PNG\r\n\x1a\n"
_EXPORT = (
    "Export the character from SillyTavern again, as PNG or JSON. Image editors and chat apps drop the card."
)


def card_in(path: Path) -> Any:
    """Its keys are in snake case."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            name = re.sub(r"[-\s]+|(?<=[a-z])(?=[A-Z])", "_", key.strip()).lower()
            # Some programs write one setting in two spellings.
            if table.setdefault(name, value) != value and "content" not in dict(pairs):
                raise InputError(f'{path}: "{key}" is given twice.', "Remove one.")
        return table

    text = _text_of_png(path) if _is_png(path) else read_text(path, MAX_CARD_BYTES)
    try:
        return json.loads(text, object_pairs_hook=unique, strict=False)
    except json.JSONDecodeError as error:
        fix = "Use straight double quotes, no comments or backticks, and no comma after a last item."
        raise InputError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg}).", fix) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"{path} is nested too deeply, or has a huge number.", "Check that it is a card."
        ) from None


def _is_png(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            is_png = file.read(len(_PNG)) == _PNG
    except OSError:  # Reading it as text explains why.
        return False
    if not is_png and path.suffix.lower() in (".png", ".webp", ".jpg", ".jpeg", ".charx"):
        raise InputError(f"{path} is neither a PNG nor JSON.", _EXPORT)
    return is_png


def _text_of_png(path: Path) -> str:
    if path.stat().st_size > MAX_PNG_BYTES:
        raise InputError(f"{path} is over {MAX_PNG_BYTES // 10**6} MB.", "Export the character as JSON.")
    try:
        texts = dict(_card_chunks(path.read_bytes()))
        if not texts:
            raise InputError(f"{path} is a picture with no character card in it.", _EXPORT)
        coded = texts.get(b"ccv3") or texts.get(b"chara", b"")
        return base64.b64decode(coded + b"==").decode("utf-8-sig")
    except (binascii.Error, zlib.error, UnicodeDecodeError, ValueError):
        raise InputError(f"The card in {path} is damaged.", _EXPORT) from None


def _card_chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = len(_PNG)
    while start + 8 <= len(png):
        size, kind = struct.unpack_from(">I4s", png, start)
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            key, _, text = png[start + 8 : start + 8 + size].partition(b"\0")
            if key.lower() in (b"chara", b"ccv3"):
                if start + 8 + size > len(png):
                    raise ValueError("cut short")
                is_packed = kind == b"zTXt" or (kind == b"iTXt" and text[:1] == b"\1")
                text = (
                    text[1:] if kind == b"zTXt" else text[2:].split(b"\0", 2)[-1] if kind == b"iTXt" else text
                )
                yield (
                    key.lower(),
                    zlib.decompressobj().decompress(text, MAX_CARD_BYTES) if is_packed else text,
                )
        start += size + 12
