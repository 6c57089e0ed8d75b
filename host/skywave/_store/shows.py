"""Talk shows in the journal: their setups, their events and the commands that wait for them."""

from collections.abc import Sequence
from typing import NamedTuple

from skywave._records.reply import Reply
from skywave._records.show import Command, Event
from skywave._store.journal import Commit, Journal, Statement

_SHOWS = "SELECT id, setup, hour FROM shows LEFT JOIN episodes ON episodes.show = shows.id"


class StoredShow(NamedTuple):
    id: str
    setup: str
    airs_at: int | None


class ShowStore:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def add(
        self, show: str, setup: str, events: Sequence[Event], slot: tuple[str, int, str] | None
    ) -> Commit:
        """`slot` is the DJ, hour and preset of an episode."""
        return self._journal.write(
            ("INSERT INTO shows VALUES (?, ?)", (show, setup)),
            *(_put(show, event) for event in events),
            *([("REPLACE INTO episodes VALUES (?, ?, ?, ?)", (*slot, show))] if slot else []),
        )

    def set_setup(self, show: str, setup: str) -> Commit:
        return self._journal.write(("UPDATE shows SET setup = ? WHERE id = ?", (setup, show)))

    def get(self, show: str) -> StoredShow | None:
        rows = self._journal.read(f"{_SHOWS} WHERE id = ?", show)
        return StoredShow(*rows[0]) if rows else None

    def all(self) -> list[StoredShow]:
        return [StoredShow(*row) for row in self._journal.read(f"{_SHOWS} ORDER BY shows.rowid DESC")]

    def episodes(self, dj: str, preset: str, through: int) -> dict[int, str]:
        """By hour, in air order."""
        query = "SELECT hour, show FROM episodes WHERE dj = ? AND preset = ? AND hour <= ? ORDER BY hour"
        return dict(self._journal.read(query, dj, preset, through))

    def events(self, show: str, after: int = 0) -> list[Event]:
        query = "SELECT event FROM show_events WHERE show = ? AND id > ? ORDER BY id"
        return self._events(show, self._journal.read(query, show, after))

    def latest(self, show: str) -> list[Event]:
        """The last event of each kind for each seat, which is enough to tell where a show stands."""
        query = "SELECT event, max(id) FROM show_events WHERE show = ? GROUP BY kind, seat ORDER BY 2"
        return self._events(show, self._journal.read(query, show))

    def add_events(self, show: str, events: Sequence[Event], obeyed: int | None = None) -> Commit:
        """The command that they obey goes in the same commit, so that it is obeyed exactly once."""
        return self._journal.write(
            *(_put(show, event) for event in events),
            *([("DELETE FROM show_commands WHERE id = ?", (obeyed,))] if obeyed else []),
        )

    def add_call(self, show: str, reply: Reply) -> Commit:
        """Only what it cost: its words are in the events."""
        row = (show, reply.model_copy(update={"text": ""}).model_dump_json())
        return self._journal.write(("INSERT INTO show_calls VALUES (?, ?)", row))

    def commands(self, show: str) -> list[tuple[int, Command]]:
        rows = self._journal.read("SELECT id, command FROM show_commands WHERE show = ? ORDER BY id", show)
        what = f"a command for the show {show}"
        return [(n, command) for n, text in rows if (command := self._journal.parse(Command, text, what))]

    def add_command(self, show: str, command: Command) -> Commit:
        row = (show, command.model_dump_json())
        return self._journal.write(("INSERT INTO show_commands (show, command) VALUES (?, ?)", row))

    def _events(self, show: str, rows: list[tuple[str]]) -> list[Event]:
        what = f"an event of the show {show}"
        return [event for row in rows if (event := self._journal.parse(Event, row[0], what))]


def _put(show: str, event: Event) -> Statement:
    row = (show, event.id, event.kind, event.seat, event.model_dump_json(exclude_defaults=True))
    return "INSERT INTO show_events VALUES (?, ?, ?, ?, ?)", row
