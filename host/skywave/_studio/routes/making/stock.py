"""Adding lore and music, and what there is of each."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Query, Request
from pydantic import Field
from starlette.requests import ClientDisconnect

from skywave._lore.index.index import index_folder, snapshots_of
from skywave._lore.page import PageSummary
from skywave._lore.readers.sources import is_in_lore_folder, source_name
from skywave._music.collection import listed_tracks
from skywave._music.editing import remove_songs
from skywave._station.station import Station
from skywave._studio.making import uploads
from skywave._studio.routes.common import Caller, Form, TheStudio, insist_on_owner
from skywave._studio.routes.making.jobs import refuse_if_busy, start
from skywave._studio.views import Json
from skywave._writing.room.drafted import drafted_files

Stock = Literal["lore", "music"]
Name = Annotated[str, Query(min_length=1, max_length=2000)]
Size = Annotated[int, Header(alias="content-length", ge=0)]

router = APIRouter()


class Addition(Form):
    """With no path, what was uploaded."""

    path: str | None = Field(None, max_length=2000, pattern=r"^[^\x00-\x1f]+$")


@router.get("/progress")
def show_progress(studio: TheStudio) -> Json:
    station = studio.station
    return {
        "genre": station.settings.genre,
        "pages": len(_pages(station)),
        "songs": len(listed_tracks(station)),
        "has_drafts": bool(drafted_files(station)),
    }


@router.get("/limits")
def list_limits() -> Json:
    return {shelf: [limit._asdict() for limit in limits] for shelf, limits in uploads.LIMITS.items()}


@router.put("/uploads/{stock}")
async def upload(studio: TheStudio, request: Request, stock: Stock, name: Name, size: Size) -> None:
    refuse_if_busy(studio, stock)
    with suppress(ClientDisconnect):
        await uploads.receive(studio.station, stock, name, size, request.stream())


@router.delete("/uploads/{stock}")
def discard_uploads(studio: TheStudio, stock: Stock) -> None:
    refuse_if_busy(studio, stock)
    uploads.clear(studio.station, stock)


@router.post("/stock/{stock}")
async def add(studio: TheStudio, role: Caller, stock: Stock, addition: Addition) -> None:
    if addition.path:
        insist_on_owner(role, "name a folder, because it is read as them")
    path = addition.path and addition.path.strip("\"'")  # As "Copy as path" gives it.
    start(studio, stock, {"job": f"add {stock}", "path": path})


@router.get("/stock/lore")
def show_lore(studio: TheStudio) -> Json:
    station = studio.station
    pages = _pages(station)
    shelf = f"{source_name(station, uploads.shelf_folder(station, 'lore'))}/"
    sources = Counter(_added_as(page.source, shelf) for page in pages)
    return {
        "kinds": Counter(page.facts.kind or "other" for page in pages),
        "sources": [
            {"source": source, "name": source.removeprefix(shelf), "pages": count}
            for source, count in sources.most_common()
        ],
        "waiting": _count_waiting(station, "lore"),
    }


@router.delete("/stock/lore")
async def remove_lore(studio: TheStudio, source: Name) -> None:
    start(studio, "lore", {"job": "remove lore", "source": source})


@router.get("/stock/music")
def show_music(studio: TheStudio) -> Json:
    tracks = reversed(listed_tracks(studio.station))
    songs = [track.song.model_dump(include={"id", "title", "artist", "seconds"}) for track in tracks]
    return {"songs": songs, "waiting": _count_waiting(studio.station, "music")}


@router.delete("/stock/music")
def remove_song(studio: TheStudio, song: Name) -> None:
    remove_songs(studio.station, [song])


def _pages(station: Station) -> list[PageSummary]:
    """As they were last indexed, so that asking starts no long work."""
    snapshot = snapshots_of(station).current() if index_folder(station).exists() else None
    return [page for page in snapshot.pages if not page.facts.excluded] if snapshot else []


def _added_as(source: str, shelf: str) -> str:
    """The station's own folder, the file or folder that was uploaded, or else the file."""
    if source.startswith(shelf):
        return shelf + source.removeprefix(shelf).partition("/")[0]
    return "lore/" if is_in_lore_folder(source) else source


def _count_waiting(station: Station, stock: Stock) -> int:
    return sum(path.is_file() for path in uploads.shelf_folder(station, stock).rglob("*"))
