"""Review in bulk: finding scripts, changing a selection, and voicing a range of days."""

import time
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from skywave._broadcast.changes.review import Action, Listed, list_scripts
from skywave._music.selecting import folded
from skywave._records.base import HOUR_SECONDS
from skywave._station.times import day_span
from skywave._store.ledger import END_OF_TIME
from skywave._studio.routes.common import NO_GUESTS, Budget, Caller, Form, Sound, TheStudio, check_address
from skywave._studio.routes.making.jobs import start
from skywave._studio.studio import Studio
from skywave._studio.views import Json
from skywave.errors import InputError

MOST_CHOSEN = 4000

router = APIRouter(prefix="/djs/{dj}/review", dependencies=NO_GUESTS)

Whole = Annotated[int, Field(ge=0, lt=END_OF_TIME)]


class Days(Form):
    """From this hour on, unless a first day is given."""

    first: str | None = None
    last: str | None = None

    def span(self, studio: Studio) -> tuple[int, int]:
        zone = studio.station.zone
        begin = day_span(self.first, zone)[0] if self.first else int(time.time()) - HOUR_SECONDS + 1
        end = day_span(self.last, zone)[1] if self.last else END_OF_TIME
        if self.first and end <= begin:
            raise InputError("“Last day” is before “First day”.", "Change one of them.")
        return begin, end


class Search(Days):
    words: str = Field("", max_length=500)
    kind: str = ""
    writer: str = ""
    fallback: bool = False
    shown: int = Field(50, ge=0, le=MOST_CHOSEN)

    def finds(self, one: Listed) -> bool:
        return (
            self.kind in ("", one.kind)
            and self.writer in ("", one.script.writer)
            and (one.is_fallback or not self.fallback)
            and (not self.words or folded(self.words) in folded(one.script.text))
        )


class Selection(Form):
    action: Action
    places: list[tuple[Whole, Whole]] = Field(min_length=1, max_length=MOST_CHOSEN)
    model: str | None = None
    api_base: str | None = None
    budget: Budget = None


class DaysToVoice(Days, Sound):
    pass


@router.get("")
def search(studio: TheStudio, dj: str, wanted: Annotated[Search, Query()]) -> Json:
    scripts = list(list_scripts(studio.ledger(dj), *wanted.span(studio)))
    found = list(filter(wanted.finds, scripts))
    return {
        "scripts": len(scripts),
        "kinds": Counter(one.kind for one in scripts),
        "writers": Counter(one.script.writer for one in scripts),
        "fallbacks": sum(one.is_fallback for one in scripts),
        "found": len(found),
        "places": [one[:2] for one in found[:MOST_CHOSEN]],
        "rows": [_row(one) for one in found[: wanted.shown]],
    }


@router.post("")
async def change(studio: TheStudio, role: Caller, dj: str, selection: Selection) -> None:
    check_address(selection.api_base, role)
    start(studio, "review", {"job": "review", "dj": studio.ledger(dj).dj, **selection.model_dump()})


@router.post("/voice")
async def voice(studio: TheStudio, dj: str, sound: DaysToVoice) -> None:
    """Hours whose sound is up to date are passed over."""
    ledger = studio.ledger(dj)
    if not (hours := [hour for hour, finished in ledger.hours(*sound.span(studio)).items() if finished]):
        raise InputError("Nothing is written for those days.", "Choose others, or go to the Generate page.")
    order = {"job": "voice hours", "dj": ledger.dj, "hours": hours}
    start(studio, "review", {**order, "voice": sound.voice, "budget": sound.budget})


def _row(one: Listed) -> Json:
    script = {"text": one.script.text, "writer": one.script.writer, "fallback": one.is_fallback}
    return {name: value for name, value in one._asdict().items() if name != "script"} | script
