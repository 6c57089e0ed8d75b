"""The physical radio: status, remote control and sync. No pairing key is ever sent to the browser."""

import re
from contextlib import suppress
from dataclasses import asdict
from datetime import tzinfo
from pathlib import PureWindowsPath
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field
from serial.tools.list_ports import comports
from starlette.concurrency import run_in_threadpool

from skywave._radio.control import RemoteControl
from skywave._radio.summary import describe_status
from skywave._radio.targets import folder_of, is_present, is_surely_a_radio, kind_of, open_session
from skywave._radio.transport.keys import default_radio
from skywave._studio.jobs import EDITS_LANE, SYNC_LANE, Busy
from skywave._studio.routes.common import NO_GUESTS, Form, TheStudio
from skywave._studio.studio import Studio
from skywave._studio.views import Json
from skywave.errors import InputError

router = APIRouter(prefix="/radio", dependencies=NO_GUESTS)


class Target(Form):
    target: str = Field(min_length=1, max_length=250, pattern=r"^[^\x00-\x1f]+$")


class Link(Target):
    key: str | None = Field(None, max_length=250)


class Sync(Link):
    verify: bool = False
    remove_others: bool = False


class Control(Link):
    """Only what is given is changed. A null `sleep` or `alarm` turns it off."""

    volume: int | None = None
    tune: str | None = None
    sleep: float | None = None
    alarm: str | None = None
    light: bool | None = None
    tone: bool = False


@router.get("")
def known_targets() -> Json:
    last = None
    with suppress(InputError):
        last = default_radio()
    return {"last": last, "ports": [port.device for port in comports() if port.vid]}


@router.get("/target")
def describe_target(wanted: Annotated[Target, Query()]) -> Json:
    """What a name stands for. Nothing is made, and the network is not asked."""
    target = wanted.target
    if is_surely_a_radio(target):
        return {"kind": "radio"}
    if kind_of(target) == "folder" and folder_of(target).exists():
        return {"kind": "folder"}
    is_a_name = re.fullmatch(r"\w[\w.-]*", target)
    path = target if PureWindowsPath(target).drive else str(folder_of(target).absolute())
    return {"kind": "unknown name" if is_a_name else "new folder", "path": path}


@router.get("/presence")
def presence(wanted: Annotated[Target, Query()]) -> Json:
    return {"present": is_present(wanted.target)}


@router.post("/control")
async def control(studio: TheStudio, wanted: Control) -> Json:
    async with studio.radio_lock:
        _refuse_during_sync(studio)
        return await run_in_threadpool(_control, wanted, studio.station.zone)


@router.post("/sync")
async def start_sync(studio: TheStudio, wanted: Sync) -> None:
    async with studio.radio_lock:
        _refuse_during_sync(studio)
        studio.jobs.start(SYNC_LANE, {"job": "sync", **wanted.model_dump()}, after=EDITS_LANE)


@router.delete("/sync")
async def stop_sync(studio: TheStudio) -> None:
    await studio.jobs.stop(SYNC_LANE)


def _refuse_during_sync(studio: Studio) -> None:
    if studio.jobs.is_busy(SYNC_LANE):
        raise Busy("A sync is using the radio's link.", "Wait for it, or stop it: it resumes where it was.")


def _control(wanted: Control, zone: tzinfo) -> Json:
    with open_session(wanted.target, wanted.key) as session:
        remote = RemoteControl(session)
        if wanted.volume is not None:
            remote.set_volume(wanted.volume)
        if wanted.tune:
            remote.tune(wanted.tune)
        if "sleep" in wanted.model_fields_set:
            remote.sleep(wanted.sleep)
        if "alarm" in wanted.model_fields_set:
            remote.set_alarm(wanted.alarm, zone)
        if wanted.light is not None:
            remote.set_light(wanted.light)
        if wanted.tone:
            remote.play_tone()
        status = remote.status()
    rows = [re.split(r" {2,}", line, maxsplit=1) for line in describe_status(status, zone).splitlines()]
    return {**asdict(status), "report": rows}
