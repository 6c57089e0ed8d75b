"""Reading text as people save it, and writing files that survive a crash."""

import codecs
import os
import secrets
import unicodedata
from pathlib import Path

from skywave.errors import InputError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
TEMPORARY_SUFFIX = ".partial"


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252 to composed characters and plain newlines."""
    try:
        text = data.decode(unicode_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def unicode_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return "utf-8"


def read_text(path: Path, max_bytes: int = 4_000_000) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}.", "Check its name and permissions."
        ) from None
    if len(data) > max_bytes:
        raise InputError(f"{path} is larger than {max_bytes // 1_000_000} MB.", "Split it or leave it out.")
    return decode_text(data)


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
