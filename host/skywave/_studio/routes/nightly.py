"""Setting the nightly `month`. Its state is the topic `nightly`."""

from fastapi import APIRouter
from pydantic import Field

from skywave._broadcast.month import check_target
from skywave._broadcast.run.request import Request
from skywave._studio.nightly import LANE, Plan
from skywave._studio.routes.common import NO_GUESTS, Form, TheStudio
from skywave._studio.views import Json

router = APIRouter(prefix="/nightly", dependencies=NO_GUESTS)


class Wanted(Plan, Form):
    target: str | None = Field(None, min_length=1, max_length=250, pattern=r"^[^\x00-\x1f]+$")


@router.get("")
async def show(studio: TheStudio) -> Json:
    studio.nightly.look()
    return studio.events.latest[LANE]


@router.put("")
async def change(studio: TheStudio, wanted: Wanted) -> Json:
    Request(ahead=wanted.ahead, budget=wanted.budget)  # Refuses bad figures now, and not in the night.
    if wanted.enabled:
        check_target(wanted.target)
    studio.nightly.change(Plan(**wanted.model_dump()))
    return studio.events.latest[LANE]


@router.post("/run")
async def run_now(studio: TheStudio) -> None:
    studio.nightly.run_now()


@router.delete("/run")
async def stop(studio: TheStudio) -> None:
    await studio.jobs.stop(LANE)
    studio.nightly.look()
