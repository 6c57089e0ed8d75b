"""The owner's messages, edits and drops, stored apart from what the writers made."""

from typing import NamedTuple

from skywave._records.script import Script
from skywave._store.journal import Commit, Journal


class Message(NamedTuple):
    id: int
    at: int
    text: str
    hour: int | None
    """The hour and the time of the first break from `at` on, once that is planned."""
    break_at: int | None


class Overlays:
    def __init__(self, journal: Journal, dj: str) -> None:
        self._journal = journal
        self._dj = dj

    def messages(self) -> list[Message]:
        first_break = "FROM briefs WHERE dj = messages.dj AND at >= messages.at ORDER BY at LIMIT 1"
        rows = self._journal.read(
            f"SELECT id, at, text, (SELECT hour {first_break}), (SELECT at {first_break}) "
            "FROM messages WHERE dj = ? ORDER BY at, id",
            self._dj,
        )
        return [Message(*row) for row in rows]

    def add_message(self, at: int, text: str) -> Commit:
        return self._journal.write(
            ("INSERT INTO messages (dj, at, text) VALUES (?, ?, ?)", (self._dj, at, text))
        )

    def remove_message(self, message_id: int) -> Commit:
        return self._journal.write(("DELETE FROM messages WHERE dj = ? AND id = ?", (self._dj, message_id)))

    def edits(self, start: int, end: int) -> dict[tuple[int, int], Script | None]:
        """By hour and slot. None stands for a dropped segment."""
        rows = self._journal.read(
            "SELECT hour, slot, script FROM edits WHERE dj = ? AND hour >= ? AND hour < ?",
            self._dj,
            start,
            end,
        )
        return {(hour, slot): Script.model_validate_json(text) if text else None for hour, slot, text in rows}

    def edit(self, hour: int, slot: int, script: Script | None) -> Commit:
        row = (self._dj, hour, slot, script and script.model_dump_json())
        return self._journal.write(("REPLACE INTO edits VALUES (?, ?, ?, ?)", row))

    def undo_edit(self, hour: int, slot: int) -> Commit:
        key = (self._dj, hour, slot)
        return self._journal.write(("DELETE FROM edits WHERE dj = ? AND hour = ? AND slot = ?", key))
