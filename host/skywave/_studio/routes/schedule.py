"""The schedule, and the owner's changes to it."""

import asyncio
from collections.abc import Callable
from functools import partial

from fastapi import APIRouter

from skywave._broadcast.changes import edits, messages
from skywave._station.times import day_span
from skywave._store.overlays import Overlays
from skywave._studio.jobs import EDITS_LANE
from skywave._studio.routes.common import NO_GUESTS, Attempt, Caller, Form, Number, TheStudio
from skywave._studio.studio import Studio
from skywave._studio.views import Json
from skywave._studio.views.hours import HourView
from skywave._studio.views.month import month_view

_SEGMENT = "/hours/{hour}/segments/{slot}"

router = APIRouter(prefix="/djs/{dj}")


class Words(Form):
    text: str


class Message(Words):
    at: str | None = None


@router.get("/months/{month}")
def show_month(studio: TheStudio, dj: str, month: str) -> Json:
    return month_view(studio.station, studio.ledger(dj), month)


@router.get("/days/{day}")
def show_day(studio: TheStudio, dj: str, day: str) -> Json:
    station, ledger = studio.station, studio.ledger(dj)
    hours = ledger.hours(*day_span(day, station.zone))
    return {"hours": [HourView.read(station, ledger, hour).outline() for hour in hours]}


@router.get(_SEGMENT)
def show_segment(studio: TheStudio, role: Caller, dj: str, hour: Number, slot: Number) -> Json:
    ledger = studio.ledger(dj)
    view = HourView.read(studio.station, ledger, hour)
    return view.details(slot, Overlays(studio.journal, ledger.dj), studio.station, for_guest=role == "guest")


@router.put(_SEGMENT)
async def edit(studio: TheStudio, dj: str, hour: Number, slot: Number, words: Words) -> Json | None:
    warning = await asyncio.to_thread(edits.edit_segment, studio.station, dj, hour, slot, words.text)
    await voice_again(studio, dj, hour)
    return {"warning": warning} if warning else None


@router.delete(_SEGMENT)
async def drop(studio: TheStudio, dj: str, hour: Number, slot: Number) -> None:
    await _change(studio, dj, hour, partial(edits.drop_segment, studio.station, dj, hour, slot))


@router.post(f"{_SEGMENT}/restore")
async def restore(studio: TheStudio, dj: str, hour: Number, slot: Number) -> None:
    await _change(studio, dj, hour, partial(edits.restore_segment, studio.station, dj, hour, slot))


@router.post(f"{_SEGMENT}/rewrite")
async def rewrite(studio: TheStudio, dj: str, hour: Number, slot: Number) -> None:
    ledger = studio.ledger(dj)
    order = {"job": "rewrite", "dj": ledger.dj, "hour": hour, "slot": slot}
    studio.jobs.start(EDITS_LANE, {**order, "then_voice": bool(ledger.voiced(hour, hour + 1))})


@router.post("/hours/{hour}/voice")
async def voice(studio: TheStudio, dj: str, hour: Number) -> None:
    studio.jobs.start(EDITS_LANE, {"job": "voice", "dj": studio.station.dj(dj).id, "hour": hour})


@router.post("/messages")
async def add_message(studio: TheStudio, dj: str, message: Message, attempt: Attempt = None) -> Json:
    async def add() -> Json:
        (booking,) = await asyncio.to_thread(
            messages.add_message, studio.station, message.text, message.at, studio.ledger(dj).dj
        )
        if hour := booking.message.hour:
            await voice_again(studio, dj, hour)
        return _saved_view(studio, dj, booking)

    return await studio.receipts.once(attempt, add)


@router.get("/messages", dependencies=NO_GUESTS)
def waiting_messages(studio: TheStudio, dj: str) -> list[Json]:
    """Those whose hour is not planned yet, and so are in no day's timeline."""
    ledger = studio.ledger(dj)
    waiting = (
        each for each in Overlays(studio.journal, ledger.dj).messages() if each.hour is None and not each.song
    )
    return [_booking_view(messages.booking_of(studio.station, ledger, each)) for each in waiting]


@router.put("/messages/{message}")
async def change_message(studio: TheStudio, dj: str, message: Number, wanted: Message) -> Json:
    ledger, before = studio.ledger(dj), _hours_of(studio, dj, message)
    booking = await asyncio.to_thread(
        messages.change_message, studio.station, ledger, message, wanted.text, wanted.at
    )
    for hour in before | _hours_of(studio, dj, message):
        await voice_again(studio, dj, hour)
    return _saved_view(studio, dj, booking)


@router.delete("/messages/{message}")
async def remove_message(studio: TheStudio, dj: str, message: Number) -> None:
    hours = _hours_of(studio, dj, message)
    await Overlays(studio.journal, studio.station.dj(dj).id).remove_message(message)
    for hour in hours:
        await voice_again(studio, dj, hour)


def _hours_of(studio: Studio, dj: str, message: int) -> set[int]:
    overlays = Overlays(studio.journal, studio.station.dj(dj).id)
    return {each.hour for each in overlays.messages() if each.id == message and each.hour}


def _booking_view(booking: messages.Booking) -> Json:
    fields = {name: value for name, value in booking.message._asdict().items() if name != "song"}
    return {**fields, "outlook": booking.outlook, "ready": booking.is_ready}


def _saved_view(studio: Studio, dj: str, booking: messages.Booking) -> Json:
    warning = edits.reading_warning(studio.station, dj, booking.message.text)
    return _booking_view(booking) | ({"warning": warning} if warning else {})


async def _change(studio: Studio, dj: str, hour: int, change: Callable[[], None]) -> None:
    await asyncio.to_thread(change)
    await voice_again(studio, dj, hour)


async def voice_again(studio: Studio, dj: str, hour: int) -> None:
    if studio.ledger(dj).voiced(hour, hour + 1):
        await voice(studio, dj, hour)
