"""Fetching MicroPython, once."""

import os
import re

import httpx

from skywave._radio.flashing.chips import Chip
from skywave._radio.flashing.images import MAX_IMAGE_BYTES, flaw_of
from skywave._support.files import write_atomically
from skywave._support.home import cache_folder
from skywave._support.progress import SILENT, Reporter
from skywave.errors import SkywaveError

RELEASE = "1.29"
SITE_VARIABLE = "SKYWAVE_MICROPYTHON_SITE"
_TIMEOUT_SECONDS = 30


def download_page(chip: Chip) -> str:
    return f"{_site()}/download/{chip.board}/"


def fetch_image(chip: Chip, reporter: Reporter) -> bytes:
    kept = cache_folder() / "micropython" / f"{chip.board}-v{RELEASE}.bin"
    if kept.is_file() and not flaw_of(image := kept.read_bytes(), chip):
        return image
    try:
        name = _newest_name(chip)
        image = _get(f"{_site()}/resources/firmware/{name}", reporter)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        reason = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else error
        raise _failure(f"Cannot download MicroPython ({reason}).", chip) from None
    if flaw := flaw_of(image, chip):
        raise _failure(f"The downloaded {name} {flaw}.", chip)
    write_atomically(kept, image)
    return image


def _newest_name(chip: Chip) -> str:
    """A file's name has a date, which only the page knows. Previews and variants do not fit the pattern."""
    page = _get(download_page(chip), SILENT).decode(errors="replace")
    names: list[str] = re.findall(rf"/({chip.board}-\d{{8}}-v{re.escape(RELEASE)}\.\d+\.bin)\b", page)
    if not names:
        raise _failure(f"The download page lists no MicroPython {RELEASE}.", chip)
    return max(names)


def _get(url: str, reporter: Reporter) -> bytes:
    body = bytearray()
    with httpx.stream("GET", url, timeout=_TIMEOUT_SECONDS, follow_redirects=True) as response:
        response.raise_for_status()
        size = int(response.headers.get("content-length", 0))
        with reporter.step("Downloading MicroPython", size or None, "bytes") as advance:
            for piece in response.iter_bytes():
                body += piece
                advance(len(piece))
                if len(body) > MAX_IMAGE_BYTES:
                    break
    return bytes(body)


def _site() -> str:
    return os.environ.get(SITE_VARIABLE, "https://micropython.org").rstrip("/")


def _failure(cause: str, chip: Chip) -> SkywaveError:
    return SkywaveError(
        f"{cause} The board is unchanged.",
        f"Try again, or save the v{RELEASE} .bin file from {download_page(chip)} and give it with --image.",
    )
