"""The routes and pages, behind the gate."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from skywave._studio.gate import Gate, Policy
from skywave._studio.jobs import Busy
from skywave._studio.making.uploads import TooLarge
from skywave._studio.redaction import redact
from skywave._studio.routes import (
    generate,
    listen,
    making,
    nightly,
    radio,
    requests,
    review,
    schedule,
    shows,
    station,
    stream,
    warnings,
    world,
)
from skywave._studio.routes.common import Forbidden
from skywave._studio.studio import Studio
from skywave.errors import InputError, SkywaveError

PAGES = Path(__file__).with_name("pages")
ROUTERS = [
    *(page.router for page in (station, listen, schedule, requests, review, world)),
    *(page.router for page in (generate, nightly, shows, radio, making, warnings)),
]
_STATUSES = {TooLarge: 413, InputError: 400, Forbidden: 403, Busy: 409}


def build_app(studio: Studio, policy: Policy) -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse modules.
    for suffix, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, suffix)
    app = FastAPI(openapi_url=None)
    app.state.studio, app.state.policy = studio, policy
    app.include_router(stream.router)
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    app.mount("/", StaticFiles(directory=PAGES, html=True))
    for error in (SkywaveError, OSError, RequestValidationError):
        app.add_exception_handler(error, _explain)
    return Gate(app, policy)


def _explain(request: Request, error: Exception) -> Response:
    """Every refusal is plain text that names the cause and the fix."""
    if isinstance(error, RequestValidationError):
        faults = (f"{str(fault['loc'][-1]).replace('_', ' ')}: {fault['msg']}." for fault in error.errors())
        return _text(" ".join(faults), 400)
    status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
    if request.state.role == "guest":  # Causes quote the owner's files and folders.
        return _text("That is not available.", status)
    return _text(redact(str(error)), status)


def _text(words: str, status: int) -> Response:
    return PlainTextResponse(words.encode(errors="replace"), status)
