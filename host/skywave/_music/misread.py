"""Text that was saved in one encoding and labelled as another, as old tags and cue sheets often are."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

_WESTERN = "sloppy-windows-1252"
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "koi8-r", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "gb18030", "big5hkscs", "cp949"),
)
# No Western word is all accents, or has a sign such as "³" among its letters. Only such text is guessed at.
_SIGNS = re.compile(
    r"(?<![^\s(])[À-ÿ¨¸]{3,}(?![^\W\d])|[¡-ÿ]{5}|(?:[‚ƒ].){2}|(?:[ˆ-™¡-ÿ][^\s\d]){4}(?<![a-z])"
    r"|[a-zA-Z][³¹¿±¶¼¾][a-zÀ-ÿ]|[a-z][³¹¿±¶¼¾]\b|(?<!\w)[£¯][a-z¹³ó]"
)


class Mended(NamedTuple):
    texts: list[str]
    guess: str | None
    """The encoding that they were taken to be in, where that is not certain."""


def mended(texts: Sequence[str]) -> Mended:
    """The texts come from one source, since a few words are too little to go by."""
    if all(text.isascii() for text in texts):
        return Mended(list(texts), None)
    import ftfy

    fixed = [ftfy.fix_encoding(text, decode_inconsistent_utf8=False) for text in texts]
    saved = {}
    for text in fixed:
        with suppress(UnicodeEncodeError):
            saved[text] = text.encode(_WESTERN)
    if not any(map(_SIGNS.search, saved)):
        return Mended(fixed, None)
    import chardet

    sample = b" ".join(data for data in saved.values() if not data.isascii())
    guess = chardet.detect(sample, include_encodings=_CODE_PAGES)["encoding"] or "cp1252"
    # A tag of fixed length may end in half a character, which an incremental decoder leaves off.
    decoder = codecs.getincrementaldecoder(guess)
    with suppress(UnicodeDecodeError):
        read = [decoder().decode(saved[text]) if text in saved else text for text in fixed]
        return Mended(read, guess if read != fixed else None)
    return Mended(fixed, None)
