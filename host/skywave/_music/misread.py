"""Text that was saved in one encoding and labelled as another, as old tags and cue sheets often are."""

import re
from collections.abc import Sequence
from contextlib import suppress

from skywave.errors import InputError

COMMON_ENCODINGS = (
    "cp1251 (Cyrillic), cp1250 (Central European), cp1253 (Greek), "
    "cp932 (Japanese), gbk (Chinese) or cp949 (Korean)"
)
# ftfy passes a word that is all accents, as Cyrillic comes out, and Polish's "³" among the letters.
_NO_WORD = re.compile(r"(?<![^\W\d])[À-ÿ¨¸]{3,}(?![^\W\d])|[a-z][³¹¿][a-z]")


def check_encoding(name: str) -> None:
    try:
        b"\xe0".decode(name, "ignore")
    except (LookupError, ValueError):
        raise InputError(f'There is no encoding "{name}".', f"Give one such as {COMMON_ENCODINGS}.") from None


def is_garbled(text: str) -> bool:
    if text.isascii():
        return False
    from ftfy.badness import is_bad

    return is_bad(text) or bool(_NO_WORD.search(text))


def mended(texts: Sequence[str], encoding: str | None = None) -> list[str]:
    """ftfy puts right what is certain. One source's texts that stay garbled are in the owner's `encoding`."""
    if all(text.isascii() for text in texts):
        return list(texts)
    import ftfy

    fixed = [ftfy.fix_encoding(text, decode_inconsistent_utf8=False) for text in texts]
    if encoding and any(map(is_garbled, fixed)):
        for place, text in enumerate(fixed):
            with suppress(UnicodeEncodeError):  # That one was read rightly.
                # A tag of fixed length may end in half a character.
                fixed[place] = text.encode("sloppy-windows-1252").decode(encoding, "ignore")
    return fixed


def mended_lines(text: str, encoding: str | None) -> list[str]:
    """Stripped last, since what looks like a no-break space may be the end of a misread letter."""
    return [line.strip("\0\ufeff").strip() for line in mended(text.split("\n"), encoding)]
