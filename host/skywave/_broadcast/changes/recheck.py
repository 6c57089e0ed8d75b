"""Finding the scripts that say what has since been forbidden, or removed from the lore."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from skywave._broadcast.changes.airing import Airing
from skywave._broadcast.lock import is_running
from skywave._broadcast.removed_lore import RemovedLore
from skywave._language.calendar import REAL
from skywave._language.numbers import counted
from skywave._lore.knowledge import list_pages
from skywave._records.base import HOUR_SECONDS
from skywave._records.script import OWNER, Segment
from skywave._station.censor import Censor
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import Ledger
from skywave._support.progress import SILENT, Reporter

_MOST_NAMED = 4


@dataclass(frozen=True)
class Outdated:
    segment: Segment
    subject: str
    dj: Dj
    """With all the names that it must be rid of."""

    @property
    def is_the_owners(self) -> bool:
        return self.segment.script.writer == OWNER


def look_at_the_lore(station: Station, dj: Dj, ledger: Ledger, reporter: Reporter = SILENT) -> RemovedLore:
    """From outside a run. One that is going on plans to its end with the lore that it began with."""
    run = ledger.run() if is_running(station, dj.id) else None
    planned_to = max(ledger.last_planned_hour() or 0, run.end - HOUR_SECONDS if run else 0)
    return RemovedLore(station, dj, ledger, list_pages(station, reporter), planned_to)


def remember_the_lore(station: Station, reporter: Reporter = SILENT) -> None:
    """Before pages are removed, while their other names can still be looked up."""
    with Journal.of(station, reporter) as journal:
        for dj in station.djs:
            if (ledger := Ledger(journal, dj.id)).run():
                look_at_the_lore(station, dj, ledger, reporter)


def find_outdated(
    station: Station, dj: Dj, reporter: Reporter = SILENT, *, aired_too: bool = False
) -> list[Outdated]:
    now, found = 0 if aired_too else int(time.time()), list[Outdated]()
    with Journal.of(station, reporter) as journal:
        ledger = Ledger(journal, dj.id)
        if not (hours := ledger.hours(now - HOUR_SECONDS + 1)):
            return []
        removed, airing = look_at_the_lore(station, dj, ledger, reporter), Airing(station, dj, ledger)
        if removed.is_empty and not dj.knowledge.forbidden and dj.calendar == REAL:
            return []
        for hour in hours:
            found += _in_hour(airing.segments(hour), removed.dj_in(hour))
    return found


def _in_hour(segments: list[Segment], dj: Dj) -> Iterator[Outdated]:
    censor = Censor(dj)
    for segment in segments:
        brief, script = segment.brief, segment.script
        # A reading tells of its page, and a riddle too, whether they name it or not.
        is_a_reading = brief.kind == "lore" and script.writer != OWNER
        titles = (passage.title for passage in brief.lore if is_a_reading)
        if subject := censor.objection(script.text) or next(filter(censor.is_subject, titles), None):
            yield Outdated(segment, subject, dj)


def in_short(found: list[Outdated]) -> str:
    """Such as "3 of sam's scripts still mention the Old Mill (2); Ada Quill (1)"."""
    subjects = Counter(each.subject for each in found).most_common()
    named = [f"{subject} ({count:,})" for subject, count in subjects[:_MOST_NAMED]]
    named += [counted(len(subjects) - _MOST_NAMED, "other subject")] if subjects[_MOST_NAMED:] else []
    verb = "mentions" if len(found) == 1 else "mention"
    return f"{len(found):,} of {found[0].dj.id}'s scripts still {verb} {'; '.join(named)}"


def rewrite_command(dj: Dj) -> str:
    return f"skywave lore recheck --dj {dj.id} --rewrite"
