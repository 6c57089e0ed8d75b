"""What the owner should know, whichever page is open."""

from fastapi import APIRouter

from skywave._broadcast.log import log_warnings
from skywave._studio.routes.common import NO_GUESTS, TheStudio

router = APIRouter(dependencies=NO_GUESTS)


@router.get("/warnings")
def list_warnings(studio: TheStudio) -> list[str]:
    return log_warnings(studio.station, ended_too=False)
