"""What routes ask for: the studio, who is calling, and where an event stream resumes."""

from typing import Annotated

from fastapi import Depends, Header, Path, Query, Request
from pydantic import AfterValidator, BaseModel, ConfigDict

from skywave._broadcast.run.request import Request as RunRequest
from skywave._station.settings.voice import EngineName
from skywave._store.ledger import END_OF_TIME
from skywave._studio.gate import Role
from skywave._studio.studio import Studio
from skywave.errors import InputError, SkywaveError


class Forbidden(SkywaveError):
    """The caller's link does not allow it."""


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)


async def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


async def _role(request: Request) -> Role:
    role: Role = request.state.role
    return role


async def _cursor(
    last_event_id: Annotated[int | None, Header(ge=0, le=2**62)] = None,
    after: Annotated[int, Query(ge=0, le=2**62)] = 0,
) -> int:
    """A browser can send the header only when it reconnects by itself."""
    return after if last_event_id is None else last_event_id


TheStudio = Annotated[Studio, Depends(_studio)]
Caller = Annotated[Role, Depends(_role)]
Cursor = Annotated[int, Depends(_cursor)]
Attempt = Annotated[str | None, Header(alias="idempotency-key", max_length=100)]
Number = Annotated[int, Path(ge=0, lt=END_OF_TIME)]
Budget = Annotated[float | None, AfterValidator(lambda budget: RunRequest(budget=budget).budget)]
"""Refused as `generate` refuses it, while the form is still in front of the owner."""


class Sound(Form):
    """How to voice hours that are written."""

    voice: EngineName | None = None
    budget: Budget = None


async def _refuse_guests(role: Caller) -> None:
    if role == "guest":
        raise Forbidden("This link is for listening and watching only.")


NO_GUESTS = [Depends(_refuse_guests)]


def check_address(api_base: str | None, role: Role) -> None:
    if api_base:
        insist_on_owner(role, "name a model server, because it is sent their API key")


def insist_on_owner(role: Role, deed: str) -> None:
    """A computer may have other users."""
    if role != "owner":
        raise InputError(
            f"Only the owner may {deed}.", "Open the link that skywave studio printed, then try again."
        )
