"""The tokens in a station's two links. They are kept per user, so a shared station folder holds neither."""

import hashlib
import secrets
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from skywave._support.files import write_atomically
from skywave._support.home import settings_folder
from skywave.errors import InputError

_FORMAT = 1


class Links(BaseModel):
    format: int = _FORMAT
    owner: str = Field(min_length=20)
    guest: str = Field(min_length=20)


class _FormatOnly(BaseModel):
    format: int = _FORMAT


def folder_id(station_folder: Path) -> str:
    return hashlib.sha256(str(station_folder).encode(errors="replace")).hexdigest()[:16]


def links_for(station_folder: Path, renew: bool = False) -> Links:
    """The same from one start to the next, so that open pages and friends' links go on working."""
    path = settings_folder() / "studio" / f"{folder_id(station_folder)}.json"
    if renew or not path.exists():
        links = Links(owner=secrets.token_urlsafe(24), guest=secrets.token_urlsafe(24))
        write_atomically(path, links.model_dump_json().encode(), secret=True)
    stored = path.read_bytes()
    try:
        if _FormatOnly.model_validate_json(stored).format > _FORMAT:
            raise InputError(f"{path} is from a newer Skywave.", "Upgrade Skywave.")
        return Links.model_validate_json(stored)
    except ValidationError:
        raise InputError(f"{path} is damaged.", "Make new links with: skywave studio --new-links") from None
