"""The owner's changes to a broadcast: edits, rewrites and drops. The next sync voices them."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from skywave._broadcast.changes.airing import brief_for
from skywave._broadcast.changes.recheck import look_at_the_lore
from skywave._broadcast.run.generation import client_for
from skywave._broadcast.run.request import Request
from skywave._language.sentences import printable_line
from skywave._lore.knowledge import open_knowledge
from skywave._music.library import songs_for
from skywave._records.base import HOUR_SECONDS
from skywave._records.brief import Brief
from skywave._records.reply import Reply
from skywave._records.run import Run
from skywave._records.script import OWNER, Line, Script, Segment
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import MESSAGE_SLOTS, Ledger
from skywave._store.overlays import Overlays
from skywave._support.progress import SILENT, Reporter
from skywave._writing.checks.history import PASSAGE_SECONDS, History
from skywave._writing.checks.rules import Checks
from skywave._writing.models.client import ModelClient
from skywave._writing.writer import Writer
from skywave.errors import InputError

MAX_CHARACTERS = 2000
_NOT_REWRITABLE = ("Only a segment that a DJ wrote can be rewritten.", "Edit or drop it instead.")


def edit_segment(station: Station, dj_id: str, hour: int, slot: int, text: str) -> str:
    """Returns any warning about how it will sound."""
    warning = reading_warning(station, dj_id, speakable(text))
    with _overlays_at(station, dj_id, hour, slot) as overlays:
        edited = overlays.edits(hour, hour + HOUR_SECONDS).get((hour, slot))
        own_brief = edited.own_brief if edited else ""
        overlays.edit(hour, slot, Script(text=speakable(text), writer=OWNER, own_brief=own_brief))
    return warning


def drop_segment(station: Station, dj_id: str, hour: int, slot: int) -> None:
    with _overlays_at(station, dj_id, hour, slot) as overlays:
        if slot >= MESSAGE_SLOTS:
            overlays.remove_message(slot - MESSAGE_SLOTS)
        else:
            overlays.edit(hour, slot, None)


def restore_segment(station: Station, dj_id: str, hour: int, slot: int) -> None:
    """Undoes a drop; else a rewrite of the owner's words; else goes back to what the run wrote."""
    with _overlays_at(station, dj_id, hour, slot) as overlays:
        overlays.undo_edit(hour, slot)


async def rewrite_segment(
    station: Station, dj_id: str, hour: int, slot: int, reporter: Reporter = SILENT
) -> Script:
    """New words for the same brief, from the writer of the last run and through the same checks."""
    with Journal.of(station) as journal:
        rewriter = Rewriter(station, Ledger(journal, station.dj(dj_id).id), Request(), reporter)
        if script := await rewriter.rewrite(hour, slot):
            return script
    raise InputError(
        "The segment was changed while it was being rewritten, and stays so.", "Look at it again."
    )


class Rewriter:
    """Give it the segments in air order. `request` may name another writer, and a budget."""

    def __init__(self, station: Station, ledger: Ledger, request: Request, reporter: Reporter) -> None:
        if (run := ledger.run()) is None:
            raise InputError(*_NOT_REWRITABLE)
        self.client = rewriting_client(station, run, request, reporter)
        self._station, self._ledger = station, ledger
        self._overlays = Overlays(ledger.journal, ledger.dj)
        self._knowledge = open_knowledge(station, station.dj(ledger.dj), reporter)
        self._lore = look_at_the_lore(station, station.dj(ledger.dj), ledger, reporter)
        self._history, self._remembered_until = History(), 0
        self._writer: tuple[Dj, Writer] | None = None

    async def rewrite(self, hour: int, slot: int) -> Script | None:
        """None if the owner changed it meanwhile."""
        segment, before = _written(self._ledger, hour, slot), self._overlay(hour, slot)
        edited = before[0] if before else None
        if segment is None or (brief := brief_for(edited, segment.brief)).kind == "show":
            raise InputError(*_NOT_REWRITABLE)
        start = max(hour - PASSAGE_SECONDS, self._remembered_until)
        for earlier in self._ledger.segments(start, hour + HOUR_SECONDS):
            self._history.add(earlier.script.text, earlier.brief)
        self._remembered_until = hour + HOUR_SECONDS
        if edited:
            self._history.add(edited.text, brief)
        script = await self._write(self._writer_in(hour), brief)
        script = script.model_copy(update={"own_brief": edited.own_brief}) if edited else script
        if self._overlay(hour, slot) != before:
            return None
        await self._overlays.edit(hour, slot, script)
        self._history.add(script.text, brief)
        return script

    def _overlay(self, hour: int, slot: int) -> list[Script | None]:
        """Empty if there is none, since None is a drop."""
        edits = self._overlays.edits(hour, hour + HOUR_SECONDS)
        return [edits[hour, slot]] if (hour, slot) in edits else []

    def _writer_in(self, hour: int) -> Writer:
        station, dj = self._station, self._lore.dj_in(hour)
        if not self._writer or self._writer[0] != dj:
            titles = (passage.title for passage in self._knowledge.subjects())
            checks = Checks(station, dj, titles, songs_for(station, dj), self._knowledge)
            self._writer = dj, Writer(station, dj, checks, self._history)
        return self._writer[1]

    async def _write(self, writer: Writer, brief: Brief) -> Script:
        chance = secrets.randbelow(2**20)
        if not self.client:
            return writer.by_house(brief, first_wording=chance % 32)
        return await write_alone(writer, self.client, brief, chance)


def rewriting_client(station: Station, run: Run, request: Request, reporter: Reporter) -> ModelClient | None:
    """The run's writer, unless the request names another."""
    chosen = (
        {"model": request.model, "api_base": request.api_base}
        if request.model
        else {"api_base": request.api_base or run.api_base}
    )
    return client_for(station, run.model_copy(update=chosen), request, reporter)


async def write_alone(writer: Writer, client: ModelClient, brief: Brief, salt: int | str) -> Script:
    """Outside a run, where no draft is journalled."""

    async def draft(attempt: int, advice: Sequence[str]) -> Reply:
        return await writer.ask(client, brief, advice, (salt, attempt))

    async def earlier_done() -> None:
        """No earlier segment is being written."""

    return await writer.by_model(brief, draft, earlier_done)


@contextmanager
def _overlays_at(station: Station, dj_id: str, hour: int, slot: int) -> Iterator[Overlays]:
    dj = station.dj(dj_id)
    with Journal.of(station) as journal:
        overlays = Overlays(journal, dj.id)
        is_message = any((m.hour, m.slot) == (hour, slot) for m in overlays.messages())
        if not is_message and _written(Ledger(journal, dj.id), hour, slot) is None:
            raise InputError(f"{dj.id} has no segment there.", "Take the hour and slot from the log.")
        yield overlays


def _written(ledger: Ledger, hour: int, slot: int) -> Segment | None:
    segments = ledger.segments(hour, hour + 1)
    return next((segment for segment in segments if segment.brief.slot == slot), None)


def reading_warning(station: Station, dj_id: str, text: str) -> str:
    """Empty unless the DJ's voice cannot read some of the words as they are written."""
    if text.isascii():
        return ""
    from skywave._rendering.speech import Speech  # It brings in numpy, which a plain message can do without.

    return Speech(station, None, SILENT).warning(Line(speaker="", text=text, voice=station.dj(dj_id).voice))


def speakable(text: str) -> str:
    text = printable_line(text)
    if not any(character.isalnum() for character in text):
        raise InputError("There are no words to read.", "Give the text that the DJ should say.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is {len(text):,} characters long.", f"Keep it to {MAX_CHARACTERS:,}.")
    return text
