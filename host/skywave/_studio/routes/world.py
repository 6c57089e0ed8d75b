"""The world, and its lore."""

from typing import Annotated

from fastapi import APIRouter, Query

from skywave._lore.knowledge import open_knowledge
from skywave._studio.routes.common import NO_GUESTS, TheStudio
from skywave._studio.views import Json
from skywave._studio.views.hours import passage_view
from skywave._studio.views.world import world_view

_PASSAGES = 8

router = APIRouter()


@router.get("/djs/{dj}/world/{month}")
def show_world(studio: TheStudio, dj: str, month: str) -> Json:
    return world_view(studio.station, studio.ledger(dj), month)


@router.get("/lore", dependencies=NO_GUESTS)
def search_lore(
    studio: TheStudio, query: Annotated[str, Query(min_length=1, max_length=500)], dj: str = ""
) -> list[Json]:
    """With no DJ, all the lore, secrets included."""
    station = studio.station
    knowledge = open_knowledge(station, station.dj(dj) if dj else None)
    return [passage_view(station, passage) for passage in knowledge.search([query], _PASSAGES)[0]]
