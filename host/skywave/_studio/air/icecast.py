"""Feeding a channel to an Icecast server, as its source."""

import asyncio
import base64
import os
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Self
from urllib.parse import quote, unquote, urlencode, urlsplit

from skywave._broadcast.log import djs_on_air
from skywave._language.sentences import printable_line
from skywave._records.programme import SAMPLE_RATE
from skywave._station.station import Station
from skywave._studio.air.channels import Channels
from skywave._studio.air.icy import Connection, head, safe_title
from skywave._studio.air.transmitter import BITS_PER_SECOND, Chunk, Transmitter
from skywave._support.progress import Reporter
from skywave._support.tasks import cancel_all
from skywave.errors import InputError, SkywaveError

PASSWORD_VARIABLE = "SKYWAVE_ICECAST_PASSWORD"
_PORTS = {"http": 80, "https": 443, "icecast": 8000}
_ANSWER_SECONDS = 10
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 1, 10


@dataclass(frozen=True)
class Mount:
    host: str
    port: int
    is_secure: bool
    path: str
    user: str
    password: str = field(repr=False)
    dj: str = ""

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            parts = urlsplit(url.strip())
            port, host = parts.port or _PORTS[parts.scheme], (parts.hostname or "").encode("idna").decode()
            if not host or parts.scheme not in _PORTS or parts.query or parts.fragment:
                raise ValueError
        except (ValueError, KeyError):
            fix = "Give one such as http://radio.example:8000/skywave.mp3"
            raise InputError("That is not an Icecast address.", fix) from None
        if parts.password is not None:
            raise InputError(
                "The Icecast address holds a password, which this computer's other users could read.",
                f"Take it out, and put it in {PASSWORD_VARIABLE}.",
            )
        if not (password := os.environ.get(PASSWORD_VARIABLE, "").strip()):
            raise InputError("Icecast needs its source password.", f"Put it in {PASSWORD_VARIABLE}.")
        user = unquote(parts.username or "source")
        return cls(host, port, parts.scheme == "https", unquote(parts.path).rstrip("/"), user, password)

    @property
    def server(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http{'s' * self.is_secure}://{self.server}{quote(self.path)}"


def mounts_for(station: Station, url: str) -> list[Mount]:
    """A mount that is named after a DJ gets that channel. With no mount, each that is on air gets its own."""
    mount, djs = Mount.parse(url), djs_on_air(station) or [station.dj()]
    if not mount.path:
        return [replace(mount, path=f"/{dj.id}.mp3", dj=dj.id) for dj in djs]
    named = (dj for dj in station.djs if dj.id == PurePosixPath(mount.path).stem)
    return [replace(mount, dj=next(named, djs[0]).id)]


class _Source(Connection):
    """Icecast takes titles apart from the sound."""

    def __init__(self, transport: asyncio.WriteTransport) -> None:
        super().__init__(transport)
        self.title = ""
        self.retitled = asyncio.Event()

    def send(self, chunk: Chunk) -> None:
        super().send(chunk)
        if chunk.title != self.title:
            self.title = chunk.title
            self.retitled.set()


async def feed(mount: Mount, channels: Channels, reporter: Reporter) -> None:
    """Until it is cancelled. The same trouble is not reported twice running."""
    transmitter, name = channels.transmitter(mount.dj), channels.name(mount.dj)
    wait, told = _FIRST_WAIT_SECONDS, ""
    while True:
        try:
            reader, writer = await _request(mount, "PUT", quote(mount.path), _description(name))
            wait, told = _FIRST_WAIT_SECONDS, ""
            reporter.note(f"Icecast has {name} at {mount.url}")
            await _send(mount, transmitter, reader, writer)
            trouble = "The connection was lost."
        except SkywaveError as error:
            trouble = str(error).replace("\n", " ")
        except ssl.SSLError as error:
            trouble = f"HTTPS failed ({error.reason}). Check the port and the certificate."
        except (OSError, EOFError, asyncio.LimitOverrunError):
            trouble = "The server does not answer."
        if trouble != told:
            reporter.warn(f"Cannot feed {mount.url}. {trouble} The studio keeps trying.")
        told = trouble
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)


async def _send(
    mount: Mount, transmitter: Transmitter, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    source = _Source(writer.transport)
    titles = asyncio.create_task(_send_titles(mount, source))
    try:
        with transmitter.sending_to(source), suppress(OSError):
            while await reader.read(1024):
                pass
    finally:
        source.hang_up()
        await cancel_all([titles])


async def _send_titles(mount: Mount, source: _Source) -> None:
    while await source.retitled.wait():
        source.retitled.clear()
        query = {"mode": "updinfo", "mount": mount.path, "charset": "UTF-8", "song": safe_title(source.title)}
        try:
            _, writer = await _request(
                mount, "GET", f"/admin/metadata?{urlencode(query, quote_via=quote)}", {}
            )
            writer.close()
        except (SkywaveError, OSError, EOFError, asyncio.LimitOverrunError):
            source.retitled.set()  # A new mount takes a moment to accept titles.
            await asyncio.sleep(2 * _FIRST_WAIT_SECONDS)


def _description(name: str) -> dict[str, object]:
    return {
        "Content-Type": "audio/mpeg",
        "Ice-Name": name,
        "Ice-Public": 0,
        "Ice-Bitrate": BITS_PER_SECOND // 1000,
        "Ice-Audio-Info": f"samplerate={SAMPLE_RATE};channels=1;bitrate={BITS_PER_SECOND // 1000}",
    }


async def _request(
    mount: Mount, method: str, target: str, headers: dict[str, object]
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """No HTTP client will do: Icecast answers before the body, which has no length and may not be chunked."""
    login = base64.b64encode(f"{mount.user}:{mount.password}".encode(errors="replace")).decode()
    ours = {"Host": mount.server, "Authorization": f"Basic {login}", "User-Agent": "Skywave"}
    async with asyncio.timeout(_ANSWER_SECONDS):
        reader, writer = await asyncio.open_connection(mount.host, mount.port, ssl=mount.is_secure or None)
        try:
            writer.write(head(f"{method} {target} HTTP/1.0", ours | headers))
            await _check_answer(reader)
        except BaseException:
            writer.transport.abort()
            raise
    return reader, writer


async def _check_answer(reader: asyncio.StreamReader) -> None:
    status = re.match(rb"HTTP/1\.\d (\d{3})", await reader.readuntil(b"\r\n\r\n"))
    if not status:
        raise SkywaveError("That is not an Icecast server.", "Check its address and port.")
    if (code := int(status[1])) == HTTPStatus.UNAUTHORIZED:
        raise SkywaveError("It refuses the password.", f"Check {PASSWORD_VARIABLE}, and the user's name.")
    if code != HTTPStatus.OK:
        reason = re.sub(r"<[^>]*>", " ", (await reader.read(300)).decode(errors="replace"))
        raise SkywaveError(
            f"It answers {code}: {printable_line(reason)}.", "Check the mount, and that it is free."
        )
