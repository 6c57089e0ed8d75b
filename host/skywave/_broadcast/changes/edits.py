"""The owner's changes to a broadcast: edits, rewrites and drops. The next sync voices them."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from skywave._broadcast.changes.airing import brief_for
from skywave._broadcast.changes.recheck import look_at_the_lore
from skywave._broadcast.run.generation import client_for
from skywave._broadcast.run.request import Request
from skywave._lore.knowledge import open_knowledge
from skywave._music.library import songs_for
from skywave._records.base import HOUR_SECONDS
from skywave._records.reply import Reply
from skywave._records.script import OWNER, Line, Script, Segment
from skywave._station.station import Station
from skywave._store.journal import Journal
from skywave._store.ledger import MESSAGE_SLOTS, Ledger
from skywave._store.overlays import Overlays
from skywave._support.progress import SILENT, Reporter
from skywave._writing.checks.history import PASSAGE_SECONDS, History
from skywave._writing.checks.rules import Checks
from skywave._writing.writer import Writer
from skywave.errors import InputError

MAX_CHARACTERS = 2000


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
    dj = station.dj(dj_id)
    with Journal.of(station) as journal:
        ledger, overlays = Ledger(journal, dj.id), Overlays(journal, dj.id)
        segment, run = _written(ledger, hour, slot), ledger.run()
        edited = overlays.edits(hour, hour + HOUR_SECONDS).get((hour, slot))
        if segment is None or run is None or (brief := brief_for(edited, segment.brief)).kind == "show":
            raise InputError("Only a segment that a DJ wrote can be rewritten.", "Edit or drop it instead.")
        history = History()
        for earlier in ledger.segments(hour - PASSAGE_SECONDS, hour + HOUR_SECONDS):
            history.add(earlier.script.text, earlier.brief)
        if edited:
            history.add(edited.text, brief)
        knowledge = open_knowledge(station, dj, reporter)
        titles = (passage.title for passage in knowledge.subjects())
        dj = look_at_the_lore(station, dj, ledger, reporter).dj_in(hour)
        writer = Writer(station, dj, Checks(station, dj, titles, songs_for(station, dj), knowledge), history)
        chance = secrets.randbelow(2**20)
        if client := client_for(station, run, Request(), reporter):

            async def draft(attempt: int, advice: Sequence[str]) -> Reply:
                return await writer.ask(client, brief, advice, (chance, attempt))

            script = await writer.by_model(brief, draft, _at_once)
        else:
            script = writer.by_house(brief, first_wording=chance % 32)
        script = script.model_copy(update={"own_brief": edited.own_brief}) if edited else script
        await overlays.edit(hour, slot, script)
    return script


async def _at_once() -> None:
    """No earlier segment is being written."""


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
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not any(character.isalnum() for character in text):
        raise InputError("There are no words to read.", "Give the text that the DJ should say.")
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"That is {len(text):,} characters long.", f"Keep it to {MAX_CHARACTERS:,}.")
    return text
