"""An hour's running order and its sound, and a channel's addresses."""

import io
from typing import Annotated

import segno
from fastapi import APIRouter, Header, Request
from starlette.responses import Response

from skywave._audio.cache import StoredClips
from skywave._records.programme import BLOCK_SAMPLES, HOUR_BLOCKS
from skywave._studio.air.addresses import StreamAddresses
from skywave._studio.routes.common import Number, TheStudio
from skywave._studio.sound import Wav
from skywave._studio.studio import Studio
from skywave._studio.views import Json
from skywave._studio.views.air import AirView
from skywave._studio.views.hours import HourView
from skywave._support.computer_clock import EARLIEST, LATEST
from skywave.errors import InputError

router = APIRouter(prefix="/djs/{dj}")

Range = Annotated[str | None, Header(alias="range")]


@router.get("/hours/{hour}")
def running_order(studio: TheStudio, dj: str, hour: Number) -> Json:
    return HourView.read(studio.station, studio.ledger(dj), hour).outline()


@router.get("/hours/{hour}/sound.wav")
def sound(
    studio: TheStudio,
    dj: str,
    hour: Number,
    slot: int | None = None,
    wanted: Range = None,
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


@router.get("/hours/{hour}/air")
def on_air(studio: TheStudio, dj: str, hour: Number) -> Json:
    """Any hour, voiced or not, as a radio plays it."""
    return _air(studio, dj, hour).outline(studio.station, studio.ledger(dj))


@router.get("/hours/{hour}/air.wav")
def sound_on_air(studio: TheStudio, dj: str, hour: Number, wanted: Range = None) -> Response:
    layout = _air(studio, dj, hour).layout
    return Wav(studio.station.clip_folder, layout, 0, HOUR_BLOCKS * BLOCK_SAMPLES).response(wanted)


@router.get("/stream")
async def stream_addresses(studio: TheStudio, request: Request, dj: str) -> Json:
    addresses, dj = StreamAddresses.for_other_devices(request), studio.station.dj(dj).id
    return {
        "stream": addresses.stream(dj),
        "playlist": addresses.playlist,
        "only_here": addresses.is_loopback,
        "listeners": studio.channels.listeners().get(dj, 0),
    }


@router.get("/stream/qr.svg")
def stream_code(studio: TheStudio, request: Request, dj: str) -> Response:
    address = StreamAddresses.for_other_devices(request).stream(studio.station.dj(dj).id)
    segno.make_qr(address).save(picture := io.BytesIO(), kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _air(studio: Studio, dj: str, hour: int) -> AirView:
    if not EARLIEST <= hour < LATEST:
        raise InputError("The radio cannot count to that time.", "Choose one from 2001 to 2099.")
    return AirView.of(studio.channels.lineups(dj).at(hour), hour)
