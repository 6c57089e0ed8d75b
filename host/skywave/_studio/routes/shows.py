"""Talk shows: start, watch, steer and download them."""

import re
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from skywave._records.show import PUBLIC, Event, ShowInfo
from skywave._shows.exports import as_json, as_markdown
from skywave._shows.seating import named_server
from skywave._shows.setup import WAIT_SECONDS, ShowRequest
from skywave._shows.shows import Shows
from skywave._station.presets import load_presets
from skywave._studio.keepsake import as_page
from skywave._studio.redaction import redact, unless_secret
from skywave._studio.routes.common import (
    NO_GUESTS,
    Attempt,
    Budget,
    Caller,
    Cursor,
    Forbidden,
    Form,
    TheStudio,
    check_address,
)
from skywave._studio.streams import Batch, EventStream
from skywave._studio.studio import Studio
from skywave._studio.views import Json

_DOWNLOADS = {
    "html": (as_page, "text/html"),
    "md": (as_markdown, "text/markdown"),
    "json": (as_json, "application/json"),
}

router = APIRouter()


class NewShow(Form):
    preset: str
    dj: str | None = None
    rounds: int | None = None
    topic: str | None = None
    seed: int | None = None
    models: tuple[str, ...] = ()
    humans: tuple[str, ...] = ()
    api_base: str | None = None
    wait_seconds: float = WAIT_SECONDS
    budget: Budget = None


class Words(Form):
    text: str
    to: str | None = None


class Answer(Words):
    step: int | None = None


class Cast(Form):
    """What a resume may change. An empty `api_base` is the models' usual one. A null `budget` is none."""

    models: tuple[str, ...] = ()
    api_base: str | None = None
    budget: Budget = None


def _shows(studio: TheStudio) -> Shows:
    return Shows(studio.station, studio.journal)


async def _viewer(role: Caller, viewer: str = PUBLIC) -> str:
    if role == "guest" and viewer != PUBLIC:
        raise Forbidden("This link shows what the audience hears, and no more.")
    return viewer


TheShows = Annotated[Shows, Depends(_shows)]
Viewer = Annotated[str, Depends(_viewer)]


@router.get("/presets", dependencies=NO_GUESTS)
def presets(studio: TheStudio) -> list[Json]:
    """Without the speakers' secrets, which would spoil the game for an owner who plays."""
    return [
        {
            "id": name,
            **preset.model_dump(include={"title", "about", "rounds"}),
            "seats": [
                {"id": speaker.id, **speaker.model_dump(include={"name", "avatar", "role", "model"})}
                for speaker in preset.speakers
            ],
        }
        for name, preset in load_presets(studio.station).items()
    ]


@router.get("/shows")
def all_shows(shows: TheShows) -> list[ShowInfo]:
    return shows.all()


@router.post("/shows")
async def create(
    studio: TheStudio, shows: TheShows, role: Caller, wanted: NewShow, attempt: Attempt = None
) -> Json:
    async def start() -> Json:
        show = await run_in_threadpool(shows.create, ShowRequest(**wanted.model_dump(exclude={"budget"})))
        await run_in_threadpool(shows.set_budget, show, wanted.budget)
        _run(studio, show)
        return {"id": show}

    check_address(wanted.api_base, role)
    return await studio.receipts.once(attempt, start)


@router.get("/shows/{show}")
def describe(shows: TheShows, show: str) -> ShowInfo:
    return shows.info(show)


@router.get("/shows/{show}/events")
def events(studio: TheStudio, shows: TheShows, show: str, viewer: Viewer, cursor: Cursor) -> EventStream:
    def read_after(last: int) -> Batch:
        found = _events(shows, show, last, viewer)
        return Batch(
            [(event.id, event.model_dump_json()) for event in found], found[-1].id if found else last
        )

    shows.info(show)
    return EventStream(read_after, cursor, studio.watcher.journal_bell)


@router.get("/shows/{show}/news")
def news(shows: TheShows, show: str, viewer: Viewer, cursor: Cursor) -> Json:
    """What the stream of its events would bring, for a page that can spare no connection for one."""
    return {"show": shows.info(show), "events": _events(shows, show, cursor, viewer)}


@router.get("/shows/{show}/download.{form}")
def download(shows: TheShows, show: str, viewer: Viewer, form: Literal["html", "md", "json"]) -> Response:
    write, media_type = _DOWNLOADS[form]
    text = write(shows.info(show), _events(shows, show, 0, viewer))
    name = re.sub(r"[^A-Za-z0-9-]", "_", show)
    return Response(text, 200, {"Content-Disposition": f'attachment; filename="{name}.{form}"'}, media_type)


@router.get("/shows/{show}/server", dependencies=NO_GUESTS)
def server(shows: TheShows, show: str) -> Json:
    """What a resume goes on with, besides the seats' models."""
    setup = shows.setup(show)
    return {"api_base": unless_secret(named_server(shows.station, setup.seats)), "budget": setup.budget}


@router.post("/shows/{show}/resume")
async def resume(
    studio: TheStudio, shows: TheShows, role: Caller, show: str, cast: Cast | None = None
) -> None:
    status = shows.info(show).status
    if status == "paused":
        await run_in_threadpool(shows.unpause, show)
    elif status == "stopped":
        if cast and cast.model_fields_set - {"budget"}:
            check_address(cast.api_base, role)
            await run_in_threadpool(shows.recast, show, cast.models, cast.api_base)
        if cast and "budget" in cast.model_fields_set:
            await run_in_threadpool(shows.set_budget, show, cast.budget)
        _run(studio, show)


@router.post("/shows/{show}/pause")
def pause(shows: TheShows, show: str) -> None:
    shows.pause(show)


@router.post("/shows/{show}/end")
def end(shows: TheShows, show: str) -> None:
    shows.end(show)


@router.post("/shows/{show}/lines")
async def add_line(
    studio: TheStudio, shows: TheShows, show: str, words: Words, attempt: Attempt = None
) -> None:
    await studio.receipts.once(
        attempt, partial(run_in_threadpool, shows.add_line, show, words.text, words.to)
    )


@router.post("/shows/{show}/seats/{seat}/answer")
def answer(shows: TheShows, show: str, seat: str, words: Answer) -> None:
    shows.answer(show, seat, words.text, words.step)


@router.put("/shows/{show}/seats/{seat}")
def take_seat(shows: TheShows, show: str, seat: str) -> None:
    shows.take_seat(show, seat)


@router.delete("/shows/{show}/seats/{seat}")
def leave_seat(shows: TheShows, show: str, seat: str) -> None:
    shows.leave_seat(show, seat)


def _run(studio: Studio, show: str) -> None:
    if not studio.jobs.is_busy(f"show:{show}"):
        studio.jobs.start(f"show:{show}", {"job": "show", "show": show})


def _events(shows: Shows, show: str, after: int, viewer: str) -> list[Event]:
    return [
        event.model_copy(update={"text": redact(event.text)}) if event.kind == "problem" else event
        for event in shows.events(show, after, viewer)
    ]
