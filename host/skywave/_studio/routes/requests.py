"""Requests for songs. One is taken back as a message is."""

import asyncio

from fastapi import APIRouter
from pydantic import Field

from skywave._broadcast.changes.messages import Booking
from skywave._broadcast.changes.requests import SongInDoubt, add_request, list_requests
from skywave._studio.routes.common import NO_GUESTS, Attempt, Form, TheStudio
from skywave._studio.routes.schedule import voice_again
from skywave._studio.views import Json

router = APIRouter(prefix="/djs/{dj}/requests", dependencies=NO_GUESTS)


class SongRequest(Form):
    song: str
    recipient: str | None = Field(None, alias="for")
    at: str | None = None


@router.post("")
async def add(studio: TheStudio, dj: str, wanted: SongRequest, attempt: Attempt = None) -> Json:
    """Where the song is in doubt, it books nothing and gives `candidates`."""

    async def book() -> Json:
        try:
            (booking,) = await asyncio.to_thread(
                add_request, studio.station, wanted.song, wanted.recipient, wanted.at, studio.ledger(dj).dj
            )
        except SongInDoubt as doubt:
            return {"candidates": [song.model_dump() for song in doubt.candidates]}
        if hour := booking.message.hour:
            await voice_again(studio, dj, hour)
        return _view(booking)

    return await studio.receipts.once(attempt, book)


@router.get("")
def waiting(studio: TheStudio, dj: str) -> list[Json]:
    """Those whose hour is not planned yet, and so are in no day's timeline."""
    return [
        _view(booking) for _, booking in list_requests(studio.station, dj) if booking.message.hour is None
    ]


def _view(booking: Booking) -> Json:
    message = booking.message
    place = {"id": message.id, "at": message.at, "hour": message.hour}
    return {**place, "subject": booking.subject, "outlook": booking.outlook, "ready": booking.is_ready}
