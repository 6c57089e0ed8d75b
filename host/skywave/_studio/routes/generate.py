"""Starting and stopping runs."""

from fastapi import APIRouter

from skywave._broadcast.lock import is_running
from skywave._broadcast.run.request import Request
from skywave._station.settings.voice import EngineName
from skywave._studio.jobs import Busy
from skywave._studio.routes.common import Caller, Form, Sound, TheStudio, check_address
from skywave._studio.studio import Studio
from skywave._studio.views import Json
from skywave._studio.views.run import hours_to_voice, run_progress

router = APIRouter(prefix="/djs/{dj}/run")


class Flags(Form):
    """Those of `skywave generate`."""

    days: float | None = None
    hours: int | None = None
    ahead: float | None = None
    start: str | None = None
    resume: bool = False
    segments_per_hour: int | None = None
    seed: int | None = None
    model: str | None = None
    api_base: str | None = None
    jobs: int | None = None
    budget: float | None = None
    voice: EngineName | None = None
    scripts_only: bool = False
    dry_run: bool = False


@router.post("")
async def start(studio: TheStudio, role: Caller, dj: str, flags: Flags) -> None:
    check_address(flags.api_base, role)
    dj = studio.station.dj(dj).id
    request = {"dj": dj, **flags.model_dump(exclude={"dry_run"})}
    Request(**request)  # Refuses bad flags now, while the form is still in front of the owner.
    _start(studio, dj, {"job": "estimate" if flags.dry_run else "generate", **request})


@router.post("/voice")
async def voice(studio: TheStudio, dj: str, sound: Sound) -> None:
    """Voices every written hour that has no sound, whichever run wrote it."""
    ledger = studio.ledger(dj)
    order = {"job": "voice hours", "dj": ledger.dj, "hours": hours_to_voice(ledger)}
    _start(studio, ledger.dj, {**order, **sound.model_dump()})


@router.delete("")
async def stop(studio: TheStudio, dj: str) -> None:
    await studio.jobs.stop(f"run:{studio.station.dj(dj).id}")


def _start(studio: Studio, dj: str, order: Json) -> None:
    def closing() -> Json:
        """The run as the job left it, by which the page knows when the job's report is out of date."""
        run = run_progress(station, ledger)
        studio.events.publish(f"run:{dj}", {"running": is_running(station, dj), "run": run})
        return {"left": run}

    station, ledger = studio.station, studio.ledger(dj)
    if studio.jobs.is_busy(f"run:{dj}"):
        raise Busy(f"A run is already going for {dj}.", "Wait for it, or stop it first.")
    studio.jobs.start(f"run:{dj}", order, closing=closing)
