"""The Station page's routes, none of which is open to the friends' link."""

from fastapi import APIRouter

from skywave._studio.routes.common import NO_GUESTS
from skywave._studio.routes.making import djs, jobs, settings, stock, world

router = APIRouter(prefix="/making", dependencies=NO_GUESTS)
for step in (settings, stock, djs, world, jobs):
    router.include_router(step.router)
