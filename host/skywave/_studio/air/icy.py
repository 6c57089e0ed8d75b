"""The stream on the wire, as internet radios know it from Shoutcast and Icecast."""

import asyncio
import socket
from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from skywave._language.sentences import printable_line
from skywave._studio.air.transmitter import BITS_PER_SECOND, Chunk

# Some players can count no other interval.
TITLE_EVERY_BYTES = 8192
STALLED_BYTES = 10 * BITS_PER_SECOND // 8
# Left alone, the system would hold minutes of sound for a listener who takes none.
_SOCKET_BYTES = 32_768
_TITLE_BYTES = 240


def head(first_line: str, headers: Mapping[str, object]) -> bytes:
    lines = [
        first_line,
        *(f"{name}: {printable_line(str(value))}" for name, value in headers.items()),
        "",
        "",
    ]
    return "\r\n".join(lines).encode(errors="replace")


def safe_title(title: str) -> str:
    """ICY has no escapes. Players end a title at `';`, and some at any semicolon."""
    return printable_line(title).replace(";", ",").encode()[:_TITLE_BYTES].decode(errors="ignore")


class Connection:
    """Writes without waiting, and is dropped when too much is left unsent."""

    def __init__(self, transport: asyncio.WriteTransport, with_titles: bool = False) -> None:
        self._transport = transport
        self._with_titles = with_titles
        self._until_title = TITLE_EVERY_BYTES
        self._titles: deque[str] = deque(maxlen=2)
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BYTES)

    def send(self, chunk: Chunk) -> None:
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > STALLED_BYTES:
            self.hang_up()
        else:
            self._transport.write(self._titled(chunk) if self._with_titles else chunk.frames)

    def hang_up(self) -> None:
        self._transport.abort()

    def _titled(self, chunk: Chunk) -> bytes:
        done, rest = b"", chunk.frames
        while len(rest) >= self._until_title:
            # Each goes twice, since mpv misses one that comes while its buffer is empty.
            is_known = self._titles.count(chunk.title) == self._titles.maxlen
            self._titles.append(chunk.title)
            text = b"" if is_known else f"StreamTitle='{safe_title(chunk.title)}';".encode()
            sixteens = -(-len(text) // 16)
            done += rest[: self._until_title] + bytes([sixteens]) + text.ljust(16 * sixteens, b"\0")
            rest, self._until_title = rest[self._until_title :], TITLE_EVERY_BYTES
        self._until_title -= len(rest)
        return done + rest
