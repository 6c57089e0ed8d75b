"""`studio`: opens the socket, says where it is, and serves until stopped."""

import asyncio
import errno
import ipaddress
import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from skywave._station.station import Station
from skywave._studio.air.icecast import Mount, feed
from skywave._studio.app import build_app
from skywave._studio.gate import PLAYLIST, Policy
from skywave._studio.links import folder_id, links_for
from skywave._studio.studio import Studio, open_studio
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import cancel_all
from skywave.errors import InputError

DEFAULT_PORT = 8740
REQUEST_DRAIN_SECONDS = 2
_PORTS_TRIED = 20


@dataclass(frozen=True)
class Addresses:
    owner: str
    guest: str | None
    """None unless others can reach the studio."""
    playlist: str


class _Http(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
    """Lends each request its connection, for the MP3 streams."""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.app_state: dict[str, object] = {**self.app_state, "transport": transport}
        super().connection_made(transport)


class _Server(uvicorn.Server):
    interrupted = False

    def __init__(self, config: uvicorn.Config, studio: Studio) -> None:
        super().__init__(config)
        self._studio = studio

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._studio.channels.hang_up()
        await super().shutdown(sockets)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Unlike uvicorn's own, it does not raise the signal again before the studio has closed."""

        def stop(number: int, _frame: object) -> None:
            self.should_exit, self.interrupted = True, number == signal.SIGINT
            self.handle_exit(number, None)  # sse-starlette listens here, to end its streams.

        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name) and (
                name != "SIGHUP" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
            ):
                signal.signal(getattr(signal, name), stop)
        yield


def serve(
    station: Station,
    announce: Callable[[Addresses], None],
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    allowed_hosts: Sequence[str] = (),
    new_links: bool = False,
    open_browser: bool = False,
    mounts: Sequence[Mount] = (),
    reporter: Reporter = SILENT,
) -> None:
    async def run(listener: socket.socket) -> bool:
        async with open_studio(station) as studio:
            policy = policy_for(station, listener, host, allowed_hosts, new_links)
            server = _Server(configure(build_app(studio, policy)), studio)
            addresses = _addresses(listener, policy)
            with server.capture_signals():
                announce(addresses)
            if open_browser:
                link = addresses.owner.replace(policy.links.owner, policy.new_ticket())
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            duties = [studio.channels.voice_changes(), studio.nightly.keep_time()]
            duties += [feed(mount, studio.channels, reporter) for mount in mounts]
            tasks = [asyncio.create_task(duty) for duty in duties]
            try:
                await server.serve([listener])
            finally:
                await cancel_all(tasks)
        return server.interrupted

    with _listen(host, port) as listener:
        if asyncio.run(run(listener)):
            raise KeyboardInterrupt


def configure(app: Callable[..., object]) -> uvicorn.Config:
    logging.getLogger("uvicorn.error").addFilter(_is_worth_printing)
    # No access log: it would hold the links' tokens.
    return uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        http=_Http,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=REQUEST_DRAIN_SECONDS,
    )


def _is_worth_printing(record: logging.LogRecord) -> bool:
    """Dropping a stalled reader, and cutting off a listener at shutdown, are meant."""
    cancelled = record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cancelled and not str(record.msg).startswith(("ASGI callable returned without", "Cancel "))


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=1024)
            # asyncio sets this only on sockets of its own. Without it, every small answer waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError(
                    f"Cannot listen on {host}, port {candidate}: {error}.",
                    "Give one of this computer's addresses as --host, and a --port above 1023.",
                ) from None
    raise InputError(f"Port {port or DEFAULT_PORT} is in use.", "Choose another with --port.")


def policy_for(
    station: Station, listener: socket.socket, host: str, allowed: Sequence[str], renew: bool
) -> Policy:
    address = ipaddress.ip_address(listener.getsockname()[0])
    shared = bool(allowed) or not address.is_loopback
    own_name = socket.gethostname().partition(".")[0]
    names = (*allowed, host, socket.gethostname(), own_name, f"{own_name}.local") if shared else ()
    cookie = f"skywave-{folder_id(station.root)}"
    known = frozenset(name.lower() for name in names)
    return Policy(links_for(station.root, renew), cookie, shared, known, str(address) == "0.0.0.0")


def _addresses(listener: socket.socket, policy: Policy) -> Addresses:
    address, port = listener.getsockname()[:2]
    here = there = f"[{address}]" if ":" in address else address
    if ipaddress.ip_address(address).is_unspecified:
        here, there = "localhost", f"{socket.gethostname().partition('.')[0].lower()}.local"
    guest = f"http://{there}:{port}/?token={policy.links.guest}" if policy.shared else None
    playlist = policy.for_players(f"http://{there}:{port}{PLAYLIST}")
    return Addresses(f"http://{here}:{port}/?token={policy.links.owner}", guest, playlist)
