"""Decides who is asking, before anything else sees a request."""

import ipaddress
import secrets
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from skywave._studio.links import Links

Role = Literal["owner", "local", "guest"]
"""`local` is anyone at this computer who has not opened the owner's link."""

PLAYLIST = "/channels.m3u"
MAX_BODY_BYTES = 100_000
# Its routes have limits of their own, which they check before they read.
_UPLOADS = "/api/making/uploads/"
_COOKIE_SECONDS = 365 * 86_400
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


@dataclass(frozen=True)
class Policy:
    links: Links
    cookie: str
    """Its name differs by station, since browsers share cookies between ports."""
    shared: bool = False
    """Others can reach the studio, so everyone needs a link."""
    names: frozenset[str] = frozenset()
    """What this computer may be called, besides localhost and its addresses."""
    on_every_address: bool = False
    """Of IPv4."""
    tickets: set[str] = field(default_factory=set)
    """Each stands for the owner's token, once."""

    def new_ticket(self) -> str:
        """For starting a browser, whose command line the computer's other users can read."""
        self.tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def for_players(self, address: str) -> str:
        """Never with the owner's token: players show and share their addresses."""
        return f"{address}?token={self.links.guest}" if self.shared else address

    def knows_host(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Only a name can be pointed at this computer by a stranger, so any address will do when shared.
            return name in {"localhost", *self.names} or ipaddress.ip_address(name).is_loopback or self.shared
        except ValueError:
            return False

    def role_of(self, token: str) -> Role | None:
        if secrets.compare_digest(token.encode(), self.links.owner.encode()):
            return "owner"
        if secrets.compare_digest(token.encode(), self.links.guest.encode()):
            return "guest"
        return None if self.shared else "local"


class Gate:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app = app
        self._policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._answer(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_with_headers)

    def _answer(self, request: Request) -> Response | None:
        """None lets the request in."""
        headers, reads = request.headers, request.method in ("GET", "HEAD")
        host = headers.get("host", "").lower()
        is_for_players = reads and (request.url.path == PLAYLIST or request.url.path.startswith("/stream/"))
        # Old radios name no host. A browser always does.
        if not (self._policy.knows_host(host) or (is_for_players and "host" not in headers)):
            return _refusal(403, "The studio does not answer to that name. Start it with --allow-host NAME.")
        # A player has no cookie, and may be another site's page, such as Home Assistant's.
        in_address = request.query_params.get("token", "") if is_for_players else ""
        request.state.has_token_in_address = self._policy.role_of(in_address) in ("owner", "guest")
        is_foreign = headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        )
        is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.url.path != "/"
        if (is_foreign or is_embedded) and not request.state.has_token_in_address:
            return _refusal(403, "The studio takes no requests from other sites.")

        in_link = request.query_params.get("token") if request.url.path == "/" else None
        if in_link in self._policy.tickets:
            self._policy.tickets.remove(in_link)
            in_link = self._policy.links.owner
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        cookie = request.cookies.get(self._policy.cookie, "")
        role = self._policy.role_of(in_link or in_address or bearer or cookie)
        if role is None:
            return _refusal(401, "This studio is private. Open the link that skywave studio printed.")
        if in_link and self._policy.role_of(cookie) == "owner":  # Trying the friends' link must not demote.
            return self._welcome(cookie, "owner")
        if in_link:
            return self._welcome(in_link, role)
        if role == "guest" and not reads:
            return _refusal(403, "This link is for listening and watching only.")
        is_upload = request.method == "PUT" and request.url.path.startswith(_UPLOADS)
        is_too_large = int(headers.get("content-length", 0)) > MAX_BODY_BYTES and not is_upload
        if "transfer-encoding" in headers or is_too_large:
            return _refusal(413, f"Send at most {MAX_BODY_BYTES:,} bytes, with a Content-Length.")
        request.state.role = role
        return None

    def _welcome(self, token: str, role: Role) -> Response:
        """Moves the token from the address bar into a cookie that scripts cannot read."""
        response = RedirectResponse("/", 303)
        if role != "local":
            response.set_cookie(self._policy.cookie, token, _COOKIE_SECONDS, httponly=True, samesite="lax")
        return response


def _refusal(status: int, reason: str) -> Response:
    return PlainTextResponse(reason, status)
