"""The room's record for one DJ: what was ordered, every reply, and what became of it."""

from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import ValidationError, field_validator

from skywave._records.base import Record
from skywave._records.reply import Reply
from skywave._station.station import Station
from skywave._support.files import files_in, write_atomically
from skywave._support.progress import Reporter
from skywave._writing.room.tables import TABLES, Table
from skywave.errors import InputError

Purpose = Literal["draft", "top-up"]
Kept = TypeVar("Kept", bound=Record)


class Assignment(Record):
    """One call's work."""

    table_name: str
    number: int
    """Its place among the DJ's calls for this table."""
    lead: str
    """The title of the page that it starts from."""

    @field_validator("table_name")
    @classmethod
    def _known(cls, name: str) -> str:
        if name not in TABLES:
            raise ValueError("no such table")
        return name

    @property
    def table(self) -> Table:
        return TABLES[self.table_name]

    @property
    def name(self) -> str:
        return f"{self.table_name}-{self.number:04}"

    @property
    def occasion(self) -> str | None:
        occasions = self.table.occasions
        return occasions[self.number % len(occasions)] if occasions else None


class Order(Record):
    """Fixed before the first call, so that a resume asks for the same things."""

    assignments: tuple[Assignment, ...]
    days: float = 0
    tables: tuple[str, ...] = ()
    run_end: int = 0
    """For a top-up, the end of the run that it is for."""
    is_done: bool = False


class Refused(Record):
    text: str
    reason: str


class Minute(Record):
    assignment: Assignment
    replies: tuple[Reply, ...] = ()
    entries: tuple[dict[str, Any], ...] | None = None
    """Those that passed, once judged. They stay here, so that one that is deleted is not let in again."""
    refused: tuple[Refused, ...] = ()
    is_filed: bool = False


def room_folder(station: Station) -> Path:
    return station.data_folder / "room"


class Minutes:
    def __init__(self, station: Station, dj: str, reporter: Reporter) -> None:
        self.folder = room_folder(station) / dj
        self._reporter = reporter
        for path in (self.folder.parent, self.folder, self.folder / "calls"):
            refuse_link(path)
        read = (self._read(path, Minute) for path in files_in(self.folder / "calls", ".json"))
        self.calls = {minute.assignment.name: minute for minute in read if minute}

    def of(self, assignment: Assignment) -> Minute:
        return self.calls.get(assignment.name) or Minute(assignment=assignment)

    def update(self, assignment: Assignment, **changes: Any) -> Minute:
        minute = self.calls[assignment.name] = self.of(assignment).model_copy(update=changes)
        self._write(self.folder / "calls" / f"{assignment.name}.json", minute)
        return minute

    def order(self, purpose: Purpose) -> Order | None:
        path = self.folder / f"{purpose}.json"
        return self._read(path, Order) if path.exists() else None

    def keep(self, purpose: Purpose, order: Order) -> None:
        self._write(self.folder / f"{purpose}.json", order)

    def _write(self, path: Path, record: Record) -> None:
        write_atomically(path, record.model_dump_json(indent=1).encode())

    def _read(self, path: Path, kind: type[Kept]) -> Kept | None:
        try:
            return kind.model_validate_json(path.read_bytes())
        except ValidationError:
            self._reporter.warn(
                f"{path} is damaged, and is passed over. What is in world/ and plots/ stands."
            )
            return None


def refuse_link(path: Path) -> None:
    if path.is_symlink():
        raise InputError(f"{path} is a link, and Skywave does not write through links.", "Make it a folder.")
