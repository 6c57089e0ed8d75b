"""An hour's running order and its sound."""

from typing import Annotated

from fastapi import APIRouter, Header
from starlette.responses import Response

from skywave._audio.cache import StoredClips
from skywave._records.programme import BLOCK_SAMPLES, HOUR_BLOCKS
from skywave._studio.routes.common import Number, TheStudio
from skywave._studio.sound import Wav
from skywave._studio.views import Json
from skywave._studio.views.hours import HourView
from skywave.errors import InputError

router = APIRouter(prefix="/djs/{dj}/hours/{hour}")


@router.get("")
def running_order(studio: TheStudio, dj: str, hour: Number) -> Json:
    return HourView.read(studio.station, studio.ledger(dj), hour).outline()


@router.get("/sound.wav")
def sound(
    studio: TheStudio,
    dj: str,
    hour: Number,
    slot: int | None = None,
    wanted: Annotated[str | None, Header(alias="range")] = None,
) -> Response:
    station = studio.station
    view = HourView.read(station, studio.ledger(dj), hour)
    item = None if slot is None else view.item_of(slot)
    if (
        not view.voiced
        or not StoredClips(station).cover(view.voiced.layout)
        or (slot is not None and not item)
    ):
        raise InputError("That has no sound.", "Voice its hour in the schedule.")
    first, blocks = (item.start_block, item.blocks) if item else (0, HOUR_BLOCKS)
    wav = Wav(station.clip_folder, view.voiced.layout, first * BLOCK_SAMPLES, blocks * BLOCK_SAMPLES)
    return wav.response(wanted)
