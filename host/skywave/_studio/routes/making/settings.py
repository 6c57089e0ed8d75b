"""station.toml: the basics, and the writer."""

from typing import get_args
from zoneinfo import available_timezones

from fastapi import APIRouter

from skywave._station.settings.genres import GENRES
from skywave._station.settings.station_file import Talk
from skywave._studio.making.sheets import Change, station_sheet
from skywave._studio.redaction import unless_secret
from skywave._studio.routes.common import Caller, TheStudio, check_address
from skywave._studio.views import Json
from skywave._support.endpoints import Route
from skywave._writing.models.offers import models_at_hand

router = APIRouter()


@router.get("/settings")
def show_settings(studio: TheStudio) -> Json:
    return station_sheet(studio.station).values()


@router.patch("/settings")
def change_settings(studio: TheStudio, role: Caller, changes: dict[str, Change]) -> None:
    model, address = (
        str(changes[name].value or "") if name in changes else ""
        for name in ("writer.model", "writer.api_base")
    )
    check_address(address, role)
    Route(model, address or None)  # Refuses now what every run would.
    station_sheet(studio.station).save(changes)


@router.get("/choices")
def list_choices() -> Json:
    return {"timezones": sorted(available_timezones()), "genres": GENRES, "talk": get_args(Talk)}


@router.get("/writers")
def list_writers() -> list[Json]:
    return [{**offer._asdict(), "api_base": unless_secret(offer.api_base)} for offer in models_at_hand()]
