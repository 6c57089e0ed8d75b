"""The Station page's jobs. Each returns its closing words, and some report more for the page to draw."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from skywave._broadcast.changes.recheck import remember_the_lore
from skywave._djs.audition import Audition, auditions_folder
from skywave._doctor.examination import examine
from skywave._language.numbers import counted
from skywave._lore.index.index import Index, open_index
from skywave._lore.ingest import add_paths, follow_lore_folder, remove_pages
from skywave._lore.proposals import MappingAdvice
from skywave._lore.stats import describe, gather_stats
from skywave._music.importing import add_music
from skywave._station.station import Station
from skywave._studio.making import uploads
from skywave._studio.redaction import redact
from skywave._studio.worker import JobReporter, Report
from skywave._support.bill import Bill
from skywave._support.tasks import run_to_end
from skywave._writing.room import drafting
from skywave.errors import InputError


def _add_lore(station: Station, reporter: JobReporter, path: str | None) -> str:
    with _taking(station, "lore", path, reporter) as (paths, told), open_index(station, told) as index:
        counts = add_paths(index, paths)
        for error in counts.errors if counts.pages or counts.unchanged else ():
            told.warn(str(error))
        follow_lore_folder(index)
        figures, advice = gather_stats(index, None), MappingAdvice(index)
        proposals = [*advice.calendar_advice.proposals(), *(each.toml for each in advice.proposals())]
        reporter.send(proposals=proposals)
        if not (counts.pages or counts.unchanged):
            counts.raise_errors()
    rows = (line for line in describe(figures, station.calendar) if not line.startswith("  From:"))
    return "\n".join([str(counts), *rows])


def _remove_lore(station: Station, reporter: JobReporter, source: str) -> str:
    remember_the_lore(station, reporter)
    with open_index(station, reporter) as index:
        follow_lore_folder(index)
        before = _pages_in_use(index)
        remove_pages(index, [source])
        removed = before - _pages_in_use(index)
        index.snapshot()
    return f"Removed {counted(removed, 'page')}."


def _pages_in_use(index: Index) -> int:
    """As the page counts them: without those that are left out."""
    return sum(not page.facts.excluded for page in index.pages.listing())


def _add_music(station: Station, reporter: JobReporter, path: str | None) -> str:
    with _taking(station, "music", path, reporter) as (paths, told):
        outcome = add_music(station, paths, told)
        outcome.raise_if_nothing()
    return str(outcome)


@contextmanager
def _taking(
    station: Station, shelf: uploads.Shelf, path: str | None, reporter: JobReporter
) -> Iterator[tuple[list[Path], JobReporter]]:
    """A path on this computer, or else the uploads, which are kept only if the job is stopped or crashes."""
    if path:
        yield [Path(path).expanduser()], reporter
        return

    def as_sent(text: str) -> str:
        batch = r"\w+[/\\]?" if shelf == "music" else ""
        return re.sub(rf"{re.escape(str(uploads.shelf_folder(station, shelf)))}[/\\]{batch}", "", text)

    def send(report: Report) -> None:
        reporter.send(**report | ({"note": as_sent(report["note"])} if "note" in report else {}))

    try:
        yield uploads.waiting(station, shelf), JobReporter(send)
    except InputError as error:
        uploads.clear(station, shelf)
        raise InputError(as_sent(error.cause), error.fix) from None
    uploads.clear(station, shelf)


def _audition(
    station: Station,
    reporter: JobReporter,
    dj: str,
    voice: str | None,
    text: str | None,
    names: list[str],
    pace: float | None,
    budget: float | None,
) -> str:
    audition, bill = Audition(station, station.dj(dj), voice, text, reporter), Bill(budget)
    takes: list[Report] = []
    with reporter.step("Auditioning", len(set(names or audition.selection())), "voices") as advance:
        for take in audition.takes(names, [pace] if pace else [], auditions_folder(station), bill):
            made = {"file": take.path.name, "made": take.path.stat().st_mtime}
            takes.append({"engine": take.engine, "voice": take.voice, "pace": take.pace, **made})
            reporter.send(takes=takes)
            advance(1)
    return f"Auditioned {counted(len(takes), 'voice')}{bill.clause}."


def _draft(station: Station, reporter: JobReporter, dry_run: bool, **flags: Any) -> str:
    request = drafting.DraftRequest(**flags)
    if dry_run:
        return run_to_end(drafting.estimate(station, request, reporter))
    summary = run_to_end(drafting.draft(station, request, reporter))
    return f"{summary}\n{summary.stopped or ''}".strip()


def _examine(station: Station, reporter: JobReporter) -> str:
    findings: list[Report] = []
    for finding in examine(station.root, None, None, reporter):
        findings.append({name: redact(text) for name, text in finding._asdict().items()})
        reporter.send(findings=findings)
    faults = sum(each["level"] == "fault" for each in findings)
    return f"Found {counted(faults, 'fault')}." if faults else "Nothing is in the way."


JOBS: dict[str, Callable[..., str]] = {
    "add lore": _add_lore,
    "remove lore": _remove_lore,
    "add music": _add_music,
    "audition": _audition,
    "draft": _draft,
    "examine": _examine,
}
