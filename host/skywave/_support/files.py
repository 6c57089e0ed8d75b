"""Reading text as people save it, and writing files that survive a crash."""

import math
import os
import secrets
import unicodedata
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from skywave.errors import InputError

ENCODINGS = "UTF-8, UTF-16 or Windows-1252"
MAX_TEXT_BYTES = 4_000_000
TEMPORARY_SUFFIX = ".partial"
_CODECS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Only for bytes with a zero among them, or "Café" in Windows-1252 comes back as two Chinese characters.
_UNMARKED_CODECS = ["utf_16_le", "utf_16_be"]


def encoding_of(data: bytes) -> str | None:
    """None if it is in none of the documented encodings."""
    allowed = _CODECS + _UNMARKED_CODECS if 0 in data else _CODECS
    readings = from_bytes(data, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    return max(readings, key=_plainness).encoding if readings else None


def _plainness(reading: CharsetMatch) -> tuple[bool, float, bool]:
    """The library's own `best` takes UTF-8 for Windows-1252 if it has a "✓" in an odd place."""
    text = str(reading)
    plain = len(text.encode("ascii", "ignore")) - 2 * text.count("\0")
    return reading.bom, plain / (len(text) or 1), reading.encoding == "utf_8"


def decode_text(data: bytes) -> str:
    """For a name, a tag or a typed line, where a character that cannot be read is no reason to stop."""
    return _tidy(data.decode(encoding_of(data) or "utf_8", errors="replace"))


def _tidy(text: str) -> str:
    """Composed characters and plain newlines."""
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def read_text(path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}.", "Check its name and permissions."
        ) from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than {max_bytes // 1_000_000} MB.", "Split it or leave it out.")
    if not (encoding := encoding_of(data)):
        raise InputError(f"{path} is not text in {ENCODINGS}.", "Save it as plain text, in UTF-8.")
    return _tidy(data.decode(encoding))


def write_atomically(path: Path, data: bytes, secret: bool = False) -> None:
    """Leave either the old file or the whole new one, whenever the power goes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}{TEMPORARY_SUFFIX}")
    mode = 0o600 if secret else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except BaseException:
        partial.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    if os.name == "nt":  # Windows cannot open a folder to flush it.
        return
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def find_child(folder: Path, name: str) -> Path:
    """`folder / name` in whatever letter case it was saved; that plain path if there is none."""
    exact = folder / name
    if exact.exists() or not folder.is_dir():
        return exact
    return next((child for child in sorted(folder.iterdir()) if child.name.lower() == name.lower()), exact)


def files_in(folder: Path, suffix: str) -> list[Path]:
    """The folder's files of one type, in a fixed order, without hidden files and editors' locks."""
    if not folder.is_dir():
        return []
    found = (path for path in folder.iterdir() if path.suffix.lower() == suffix and path.name[0] not in ".~")
    return sorted(found, key=lambda path: path.name.lower())


def stamp(path: Path) -> str:
    """Changes when the file does, without reading it."""
    status = path.stat()
    return f"{path.name}:{status.st_size}:{status.st_mtime_ns}"
