"""The page's long work. Each step has a lane, which takes one job at a time."""

from typing import Literal

from fastapi import APIRouter

from skywave._studio.jobs import Busy
from skywave._studio.routes.common import TheStudio
from skywave._studio.studio import Studio
from skywave._studio.views import Json

Lane = Literal["lore", "music", "audition", "draft", "doctor", "review"]

router = APIRouter()


@router.post("/doctor")
async def examine(studio: TheStudio) -> None:
    start(studio, "doctor", {"job": "examine"})


@router.delete("/jobs/{lane}")
async def stop(studio: TheStudio, lane: Lane) -> None:
    await studio.jobs.stop(lane)


def start(studio: Studio, lane: Lane, order: Json) -> None:
    refuse_if_busy(studio, lane)
    studio.jobs.start(lane, order)


def refuse_if_busy(studio: Studio, lane: str) -> None:
    if studio.jobs.is_busy(lane):
        raise Busy(f"The last {lane} job is still going on.", "Wait for it, or press Stop.")
