"""The cast, and what the writers' room drafts."""

from fastapi import APIRouter
from pydantic import Field

from skywave._lore.knowledge import list_pages, open_knowledge
from skywave._records.lore import GivenRole
from skywave._studio.making.sheets import give_role, given_roles
from skywave._studio.routes.common import Caller, Form, TheStudio, check_address
from skywave._studio.routes.making.jobs import refuse_if_busy, start
from skywave._studio.views import Json
from skywave._world.cast_list import cast_list
from skywave._world.setting import Setting
from skywave._writing.room.drafted import change_item, discard_item, drafted_items
from skywave._writing.room.drafting import TABLE_KEYS, DraftRequest

router = APIRouter()


class Casting(Form):
    title: str = Field(min_length=1, max_length=300)
    was: GivenRole | None = None
    role: GivenRole | None = None


class Draft(Form):
    """The flags of `skywave world draft`."""

    days: float | None = None
    tables: tuple[str, ...] = ()
    model: str | None = None
    api_base: str | None = None
    budget: float | None = None
    dry_run: bool = False


@router.get("/djs/{dj}/cast")
def show_cast(studio: TheStudio, dj: str) -> list[Json]:
    refuse_if_busy(studio, "lore")
    station = studio.station
    subjects = open_knowledge(station, station.dj(dj)).subjects()
    entries = cast_list(Setting(station, station.dj(dj), subjects, 0).cast, subjects)
    # A mapping needs the wiki's own title, such as "Tam (smith)". A page with the bare name comes first.
    pages = sorted(list_pages(station), key=lambda page: (not page.facts.excluded, page.title == page.name))
    titles, given = {page.name: page.title for page in pages}, given_roles(station.settings)
    return [
        {
            **entry.model_dump(),
            "title": (title := titles.get(entry.page, entry.page)),
            "given": given.get(title.casefold()),
        }
        for entry in entries
    ]


@router.put("/cast")
def correct_cast(studio: TheStudio, casting: Casting) -> None:
    give_role(studio.station, casting.title, casting.was, casting.role)


@router.post("/djs/{dj}/draft")
async def start_draft(studio: TheStudio, role: Caller, dj: str, draft: Draft) -> None:
    check_address(draft.api_base, role)
    flags = {"dj": studio.station.dj(dj).id, **draft.model_dump(exclude={"dry_run"})}
    DraftRequest(**flags)  # Refuses bad flags while the form is still in front of the owner.
    start(studio, "draft", {"job": "draft", "dry_run": draft.dry_run, **flags})


@router.get("/drafted")
def list_drafted(studio: TheStudio) -> Json:
    items = [
        {
            "id": item.id,
            "table": "money" if item.keys == ("words",) else item.keys[0],
            "parts": item.parts,
            "sources": item.entry.get("sources", []),
        }
        for item in drafted_items(studio.station)
    ]
    return {"tables": TABLE_KEYS, "items": items}


@router.patch("/drafted/{item}")
def edit_drafted(studio: TheStudio, item: str, parts: dict[str, str | int | list[str]]) -> None:
    change_item(studio.station, item, parts)


@router.delete("/drafted/{item}")
def discard_drafted(studio: TheStudio, item: str) -> None:
    discard_item(studio.station, item)
