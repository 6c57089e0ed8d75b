"""What tells this station's channels on a card from another's."""

import hashlib
import os
import uuid
from contextlib import suppress

from skywave._records.base import Record
from skywave._station.station import Station
from skywave._support.files import write_atomically
from skywave._support.progress import Reporter


class Identity(Record):
    id: str
    folder: str
    """A digest of the station's path."""
    names: tuple[str, ...]
    """All that it was called in that folder. A copy has the same id, and is told apart by its name."""


def identity_of(station: Station, reporter: Reporter) -> Identity:
    path, known = station.data_folder / "identity.json", None
    with suppress(FileNotFoundError, ValueError):
        known = Identity.model_validate_json(path.read_bytes())
    folder = hashlib.sha256(os.fsencode(station.root)).hexdigest()[:16]
    names = known.names if known and known.folder == folder else ()
    identity = Identity(
        id=_station_id(station, known.id if known else None, reporter),
        folder=folder,
        names=tuple(dict.fromkeys([*names, station.settings.name])),
    )
    if identity != known:
        write_atomically(path, identity.model_dump_json().encode())
    return identity


def _station_id(station: Station, spare: str | None, reporter: Reporter) -> str:
    path, new = station.data_folder / "id", uuid.uuid4().hex
    if path.exists():
        found = path.read_bytes().strip().decode("latin-1")
        is_text = found and found.isascii() and found.isprintable()
        if is_text and spare in (None, found):
            return found
        new = spare or new
        reporter.warn(
            f"{path} was damaged, and is mended."
            if spare
            else f"{path} was damaged, so the station has a new id. The channels that it has on a card "
            "will look like another station's: replace them with skywave sync --yes."
        )
    write_atomically(path, new.encode())
    return new
