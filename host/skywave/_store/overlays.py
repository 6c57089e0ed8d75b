"""The owner's messages, requests, edits and drops, stored apart from what the writers made.

Words that a change displaces go to `earlier_scripts`, so none is ever lost.
"""

from typing import NamedTuple

from skywave._records.script import OWNER, Script
from skywave._records.song import Song
from skywave._store.journal import Commit, Journal, Statement, in_utc
from skywave._store.ledger import MESSAGE_SLOTS

# A message's correction follows it to whichever hour it airs in.
_PLACE = f"dj = ?1 AND slot = ?3 AND (hour = ?2 OR slot >= {MESSAGE_SLOTS})"
_LAST_RESTORABLE = f"id = (SELECT max(id) FROM earlier_scripts WHERE {_PLACE} AND restorable)"


class Message(NamedTuple):
    id: int
    at: int
    text: str
    """Of a request, who it is for, if anyone."""
    hour: int | None
    """The hour and the planned time of the first break from `at` on, once that is planned."""
    break_at: int | None
    song: Song | None = None
    """A request is a message with a song."""

    @property
    def kind(self) -> str:
        return "request" if self.song else "message"

    @property
    def slot(self) -> int:
        return MESSAGE_SLOTS + self.id


class Overlays:
    def __init__(self, journal: Journal, dj: str) -> None:
        self._journal = journal
        self._dj = dj

    def messages(self) -> list[Message]:
        first_break = (
            "FROM briefs WHERE dj = messages.dj AND at >= coalesce(break_from, messages.at) "
            "ORDER BY at LIMIT 1"
        )
        rows = self._journal.read(
            f"SELECT id, at, text, (SELECT hour {first_break}), (SELECT at {first_break}), song "
            "FROM messages WHERE dj = ? ORDER BY at, id",
            self._dj,
        )
        found = []
        for *row, text in rows:
            song = self._journal.parse(Song, text, f"a request of {self._dj}'s", "Make it again.")
            if song or text is None:
                found.append(Message(*row)._replace(song=song))
        return found

    def add_message(
        self, at: int, text: str, break_from: int | None = None, song: Song | None = None
    ) -> Message:
        """`break_from` stands in for `at` where songs have moved a break from its planned time."""
        row = (self._dj, at, text, break_from, song and song.model_dump_json())
        self._journal.write(
            ("INSERT INTO messages (dj, at, text, break_from, song) VALUES (?, ?, ?, ?, ?)", row)
        ).result()
        alike = (each for each in self.messages() if (each.at, each.text, each.song) == (at, text, song))
        return max(alike, key=lambda each: each.id)

    def change_message(self, message_id: int, at: int, text: str, break_from: int | None) -> Commit:
        row = (at, text, break_from, self._dj, message_id)
        return self._journal.write(
            *_displace((self._dj, 0, MESSAGE_SLOTS + message_id), restorable="0"),
            ("UPDATE messages SET at = ?, text = ?, break_from = ? WHERE dj = ? AND id = ?", row),
        )

    def remove_message(self, message_id: int) -> Commit:
        key = (self._dj, message_id)
        keep = (
            f"INSERT INTO earlier_scripts (dj, hour, slot, script) SELECT dj, at, id + {MESSAGE_SLOTS}, "
            f"json_object('text', text, 'writer', '{OWNER}') FROM messages WHERE dj = ? AND id = ?"
        )
        return self._journal.write(
            (keep, key),
            *_displace((self._dj, 0, MESSAGE_SLOTS + message_id), restorable="0"),
            ("DELETE FROM messages WHERE dj = ? AND id = ?", key),
        )

    def edits(self, start: int, end: int) -> dict[tuple[int, int], Script | None]:
        """By hour and slot. None stands for a dropped segment."""
        rows = self._journal.read(
            "SELECT hour, slot, script FROM edits "
            f"WHERE dj = ? AND (hour >= ? AND hour < ? OR slot >= {MESSAGE_SLOTS}) ORDER BY rowid",
            *(self._dj, start, end),
        )
        has_corrections = any(slot >= MESSAGE_SLOTS for _, slot, _ in rows)
        hours = {message.slot: message.hour for message in self.messages()} if has_corrections else {}
        found = {}
        for stored_hour, slot, text in rows:
            hour = stored_hour if slot < MESSAGE_SLOTS else hours.get(slot)
            if hour is not None and start <= hour < end:
                what = f"an edit of {self._dj}'s at {in_utc(hour)}"
                script = self._journal.parse(Script, text, what, "Save it again in the studio.")
                if script or text is None:
                    found[hour, slot] = script
        return found

    def edit(self, hour: int, slot: int, script: Script | None) -> Commit:
        """A restore brings back whatever a drop displaced, and the owner's words that a rewrite did."""
        if script is None:
            restorable = "1"
        elif script.writer == OWNER:
            restorable = "0"
        else:
            restorable = f"""instr(script, '"writer":"{OWNER}"') > 0"""
        key = (self._dj, hour, slot)
        return self._journal.write(
            *_displace(key, restorable),
            ("INSERT INTO edits VALUES (?, ?, ?, ?)", (*key, script and script.model_dump_json())),
        )

    def undo_edit(self, hour: int, slot: int) -> Commit:
        key = (self._dj, hour, slot)
        return self._journal.write(
            *_displace(key, restorable="0"),
            (
                f"INSERT INTO edits SELECT ?1, ?2, ?3, script FROM earlier_scripts WHERE {_LAST_RESTORABLE}",
                key,
            ),
            (f"DELETE FROM earlier_scripts WHERE {_LAST_RESTORABLE}", key),
        )

    def earlier_words(self, hour: int, slot: int) -> list[str]:
        """What the owner once saved there, the latest first."""
        query = f"SELECT script FROM earlier_scripts WHERE {_PLACE} ORDER BY id DESC"
        rows = self._journal.read(query, self._dj, hour, slot)
        scripts = (self._journal.parse(Script, text, "an earlier script") for (text,) in rows)
        return list(dict.fromkeys(script.text for script in scripts if script and script.writer == OWNER))


def _displace(key: tuple[str, int, int], restorable: str) -> list[Statement]:
    """`restorable` is an SQL expression over the displaced `script`."""
    keep = (
        "INSERT INTO earlier_scripts (dj, hour, slot, script, restorable) "
        f"SELECT dj, hour, slot, script, {restorable} FROM edits WHERE {_PLACE} AND script IS NOT NULL"
    )
    return [(keep, key), (f"DELETE FROM edits WHERE {_PLACE}", key)]
