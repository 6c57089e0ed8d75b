"""Which subjects have left a DJ's lore, and how far the broadcast had been planned when they did."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import Field

from skywave._language.mentions import mentions
from skywave._language.other_names import name_key
from skywave._language.years import is_later
from skywave._lore.forbidden import knowing_other_names, names_of
from skywave._lore.page import PageSummary
from skywave._records.base import Record
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.ledger import END_OF_TIME, Ledger
from skywave._support.files import write_atomically


class Removal(Record):
    names: tuple[str, ...]
    """Its title first."""
    through: int
    """The last hour that was planned with it. In later ones, the name comes from lore that is still there."""


class _Seen(Record):
    subjects: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The other names of each page that was open to the DJ at the last look."""
    removals: tuple[Removal, ...] = ()


def subjects_file(station: Station, dj_id: str) -> Path:
    return station.data_folder / "subjects" / f"{dj_id}.json"


class RemovedLore:
    """Found by comparing with the last look, be the page deleted, excluded, made secret or dated later."""

    def __init__(
        self, station: Station, dj: Dj, ledger: Ledger, pages: Sequence[PageSummary], planned_to: int
    ) -> None:
        self._dj = knowing_other_names(dj, pages)
        path, before = subjects_file(station, dj.id), None
        with suppress(FileNotFoundError, ValueError):
            before = _Seen.model_validate_json(path.read_bytes())
        last = before or _Seen(subjects=_quoted(ledger))
        subjects = {page.name: names_of(page)[1:] for page in pages if _is_open(page, dj)}
        present = {name_key(each) for name, others in subjects.items() for each in (name, *others)}
        gone = [(name, *others) for name, others in last.subjects.items() if name not in subjects]
        # A DJ goes on saying where the station is, and what it is called.
        own = f"{dj.station} . {dj.name} . {dj.region or ''}"

        def has_gone(name: str) -> bool:
            return name_key(name) not in present and not mentions(own, name, exactly=True)

        self._removals = tuple(
            Removal(names=tuple(filter(has_gone, each.names)), through=min(each.through, planned_to))
            for each in (*last.removals, *(Removal(names=names, through=planned_to) for names in gone))
            if planned_to and has_gone(each.names[0])
        )
        if (seen := _Seen(subjects=subjects, removals=self._removals)) != before:
            write_atomically(path, seen.model_dump_json().encode())

    def dj_in(self, hour: int) -> Dj:
        """With the other names of what is forbidden, and the names that must leave the plans of that hour."""
        names = (name for each in self._removals if hour <= each.through for name in each.names)
        return self._dj.model_copy(update={"withdrawn": tuple(names)})

    @property
    def is_empty(self) -> bool:
        return not self._removals


def _is_open(page: PageSummary, dj: Dj) -> bool:
    facts = page.facts
    return not (
        facts.excluded or is_later(facts.year, dj.year) or (facts.secret and not dj.knowledge.secrets)
    )


def _quoted(ledger: Ledger) -> dict[str, tuple[str, ...]]:
    """With no last look, the briefs show which pages there were."""
    return {passage.title: () for brief, _ in ledger.slots(0, END_OF_TIME) for passage in brief.lore}
