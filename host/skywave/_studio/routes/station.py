"""What every page needs: the station, and its events."""

import time
from functools import partial

from fastapi import APIRouter, Response

from skywave._records.base import HOUR_SECONDS
from skywave._records.kinds import KINDS
from skywave._speech.registry import ENGINES
from skywave._store.ledger import Ledger
from skywave._store.overview import Overview
from skywave._studio.routes.common import Caller, Cursor, TheStudio
from skywave._studio.streams import EventStream
from skywave._studio.views import Json

router = APIRouter()


@router.get("/station")
def describe_station(studio: TheStudio, role: Caller) -> Json:
    station = studio.station
    djs = [
        {
            **dj.model_dump(include={"id", "name", "year", "region"}),
            "year_in_words": dj.year_in_words,
            **_extent(studio.ledger(dj.id)),
        }
        for dj in station.djs
    ]
    defaults = {"model": station.settings.writer.model, "voice": station.settings.voice}
    return {
        "name": station.settings.name,
        "timezone": station.settings.timezone,
        "now": time.time(),
        "role": role,
        "djs": djs,
        "engines": [{"name": name, "label": engine.label} for name, engine in ENGINES.items()],
        "kinds": [{"name": name, "rare": kind.rare} for name, kind in KINDS.items()],
        "defaults": None if role == "guest" else defaults,
    }


@router.get("/kinds.css")
def colours_of_kinds() -> Response:
    rules = (f'[data-kind="{name}"] {{ --kind: {kind.colour}; }}\n' for name, kind in KINDS.items())
    return Response("".join(rules), media_type="text/css")


@router.get("/activity")
async def activity(studio: TheStudio, role: Caller) -> Json:
    """The state of every topic, and the id from which events carry it on."""
    return {"id": studio.events.last_id, "topics": {} if role == "guest" else dict(studio.events.latest)}


@router.get("/events")
async def events(studio: TheStudio, role: Caller, cursor: Cursor) -> EventStream:
    return EventStream(partial(studio.events.after, public_only=role == "guest"), cursor, studio.events.bell)


def _extent(ledger: Ledger) -> Json:
    """When the broadcast starts and ends, and each unbroken stretch of it that has sound."""
    stretches: list[list[int]] = []
    for hour in Overview(ledger).voiced_hours():
        if not stretches or stretches[-1][1] != hour:
            stretches.append([hour, hour])
        stretches[-1][1] += HOUR_SECONDS
    return {"start": ledger.broadcast_start(), "end": ledger.end(), "voiced": stretches}
