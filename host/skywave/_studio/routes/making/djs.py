"""Making and editing DJs, and choosing their voices."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi import Path as InPath
from pydantic import Field
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse

from skywave._djs.audition import auditions_folder
from skywave._djs.card import open_card
from skywave._djs.casting import with_own_voice
from skywave._djs.files import checked, new_dj_path, write_dj
from skywave._djs.from_lore import find_article, settings_from
from skywave._djs.importing import path_for, save_lorebook
from skywave._station.dj import DjFile
from skywave._station.settings.voice import FASTEST, SLOWEST, EngineName
from skywave._station.station import Station, as_dj_id
from skywave._studio.making import uploads
from skywave._studio.making.sheets import Change, dj_sheet, station_sheet
from skywave._studio.routes.common import Budget, Form, TheStudio
from skywave._studio.routes.making.jobs import start
from skywave._studio.routes.making.stock import Name, Size
from skywave._studio.views import Json
from skywave._studio.worker import JobReporter, Report
from skywave._support.progress import SILENT
from skywave.errors import InputError

router = APIRouter()


class NewDj(Form):
    name: str | None = Field(None, max_length=60)
    article: str | None = Field(None, max_length=300)


class Audition(Form):
    voice: EngineName | None = None
    text: str | None = Field(None, max_length=1000)
    names: str = Field("", max_length=1000)
    pace: float | None = Field(None, ge=SLOWEST, le=FASTEST)
    budget: Budget = None


@router.post("/djs")
def make_dj(studio: TheStudio, new: NewDj) -> Json:
    if not new.name and not new.article:
        raise InputError("The DJ needs a name.", "Fill in “Name”, or “From the lore page”.")
    station = studio.station
    settings = settings_from(find_article(station, new.article, None, SILENT)) if new.article else {}
    dj = checked(settings | ({"name": new.name} if new.name else {}), "The new DJ")
    return {"id": _write(station, new_dj_path(station, dj.name), dj), "notes": []}


@router.put("/uploads/card/import")
async def import_card(studio: TheStudio, request: Request, name: Name, size: Size) -> Json | None:
    with suppress(ClientDisconnect):
        path = await uploads.receive(studio.station, "card", name.replace("/", "_"), size, request.stream())
        try:
            return await asyncio.to_thread(_import, studio.station, path)
        except InputError as error:
            raise InputError(error.cause.replace(str(path), path.name), error.fix) from None
        finally:
            path.unlink(missing_ok=True)
    return None


@router.get("/djs/{dj}")
def show_dj(studio: TheStudio, dj: str) -> Json:
    return dj_sheet(studio.station, dj).values()


@router.patch("/djs/{dj}")
def change_dj(studio: TheStudio, dj: str, changes: dict[str, Change]) -> None:
    dj_sheet(studio.station, dj).save(changes)


@router.post("/djs/{dj}/first")
def put_first(studio: TheStudio, dj: str) -> None:
    station = studio.station
    order = dict.fromkeys([station.dj(dj).id, *map(as_dj_id, station.settings.djs)])
    station_sheet(station).save({"djs": Change(was=[*station.settings.djs], value=[*order])})


@router.delete("/djs/{dj}")
def remove_dj(studio: TheStudio, dj: str) -> Json:
    """The file is kept under another name."""
    station, ledger = studio.station, studio.ledger(dj)
    settings, path = station.settings, dj_sheet(station, dj).path
    if len(station.djs) == 1:
        raise InputError("A station needs a DJ.", "Add another first.")
    if ledger.run() or studio.jobs.is_busy(f"run:{ledger.dj}"):
        raise InputError("That DJ has a broadcast, which would go off the air.", "Edit the DJ instead.")
    if any(ledger.dj in map(as_dj_id, (shift.presenter or "", *shift.djs)) for shift in settings.shifts):
        raise InputError("That DJ has a shift.", "Take it out of [[shifts]] in station.toml first.")
    others = [name for name in settings.djs if as_dj_id(name) != ledger.dj]
    station_sheet(station).save({"djs": Change(was=[*settings.djs], value=[*others])})
    earlier = len(list(path.parent.glob(f"{ledger.dj}.removed*")))
    kept = path.rename(path.with_name(f"{ledger.dj}.removed{f'-{earlier + 1}' if earlier else ''}"))
    return {"kept": f"{kept.parent.name}/{kept.name}"}


@router.post("/djs/{dj}/audition")
async def audition(studio: TheStudio, dj: str, wanted: Audition) -> None:
    order = {**wanted.model_dump(), "names": wanted.names.replace(",", " ").split()}
    start(studio, "audition", {"job": "audition", "dj": studio.station.dj(dj).id, **order})


@router.get("/auditions/{file}")
def hear_take(
    studio: TheStudio, file: Annotated[str, InPath(pattern=r"^[\w-][\w.-]*\.wav$")]
) -> FileResponse:
    if not (path := auditions_folder(studio.station) / file).is_file() or path.is_symlink():
        raise InputError("That take is gone.", "Press Audition again.")
    return FileResponse(path, media_type="audio/wav")


def _import(station: Station, file: Path) -> Json:
    reports: list[Report] = []
    card = open_card(file, JobReporter(reports.append), station.calendar)
    path = path_for(station, card)
    notes = [report["note"].replace(str(file), file.name) for report in reports if "note" in report]
    if card.lorebook:
        save_lorebook(station, card, path.stem)
        notes.append("The card's lorebook is now part of the station's lore.")
    return {"id": _write(station, path, card.dj), "notes": notes}


def _write(station: Station, path: Path, dj: DjFile) -> str:
    write_dj(path, with_own_voice(dj, station), station.calendar)
    return as_dj_id(path.stem)
