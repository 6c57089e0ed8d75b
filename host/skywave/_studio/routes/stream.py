"""The channels as internet radio. These addresses are typed into players, so they are not under /api."""

import asyncio

from fastapi import APIRouter, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from skywave._broadcast.log import djs_on_air
from skywave._language.sentences import printable_line
from skywave._studio.air.addresses import StreamAddresses
from skywave._studio.air.icy import TITLE_EVERY_BYTES, Connection, head
from skywave._studio.air.transmitter import BITS_PER_SECOND, Transmitter
from skywave._studio.gate import PLAYLIST
from skywave._studio.routes.common import TheStudio
from skywave._studio.studio import Studio
from skywave.errors import InputError

router = APIRouter()


@router.api_route(PLAYLIST, methods=["GET", "HEAD"])
def playlist(studio: TheStudio, request: Request) -> Response:
    addresses, lines = StreamAddresses.as_asked(request), ["#EXTM3U"]
    on_air = djs_on_air(studio.station)
    # A radio takes only the first, so that must not be a DJ who has no broadcast.
    for dj in sorted(studio.station.djs, key=lambda dj: dj not in on_air):
        lines += [f"#EXTINF:-1,{printable_line(studio.channels.name(dj.id))}", addresses.stream(dj.id)]
    return Response("\r\n".join([*lines, ""]), headers=_cors(request), media_type="audio/x-mpegurl")


@router.api_route("/stream/{dj}.mp3", methods=["GET", "HEAD"])
async def stream(studio: TheStudio, request: Request, dj: str) -> Response:
    station = studio.station
    try:
        dj = station.dj(dj).id
    except InputError:
        return Response(f"There is no such channel. {PLAYLIST} lists them.", 404, media_type="text/plain")
    return _Endless(studio, studio.channels.transmitter(dj), request)


def _cors(request: Request) -> dict[str, str]:
    """The gate lets another site's page in only if it has a token."""
    allowed = {"Access-Control-Allow-Origin": "*", "Cross-Origin-Resource-Policy": "cross-origin"}
    return allowed if request.state.has_token_in_address else {"Cross-Origin-Resource-Policy": "same-origin"}


class _Endless(Response):
    """Written straight to the socket. uvicorn would send it in chunks, whose marks many radios play as noise.

    It has no length and no ranges, so that no player takes it for a file.
    """

    def __init__(self, studio: Studio, transmitter: Transmitter, request: Request) -> None:
        super().__init__()
        self._transmitter = transmitter
        self._with_titles = request.headers.get("icy-metadata", "").strip() == "1"
        headers = {
            "Content-Type": "audio/mpeg",
            "Cache-Control": "no-cache, no-store",
            "Accept-Ranges": "none",
            "Connection": "close",
            "X-Content-Type-Options": "nosniff",
            "X-Accel-Buffering": "no",
            **_cors(request),
            "icy-name": studio.channels.name(transmitter.dj),
            "icy-br": BITS_PER_SECOND // 1000,
            "icy-pub": 0,
            **({"icy-metaint": TITLE_EVERY_BYTES} if self._with_titles else {}),
        }
        self._head = head("HTTP/1.0 200 OK", headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        transport: asyncio.WriteTransport = scope["state"]["transport"]
        transport.write(self._head)
        try:
            if scope["method"] == "HEAD":
                transport.close()
                await until_gone()
            else:
                with self._transmitter.sending_to(Connection(transport, self._with_titles)):
                    await until_gone()
        finally:
            transport.abort()
