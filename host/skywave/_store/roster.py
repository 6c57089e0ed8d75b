"""Whose broadcasts the journal holds, and moving one to another id."""

from skywave._store.journal import Commit, Journal

_TABLES = (
    *("broadcasts", "hours", "briefs", "drafts", "scripts", "outlines", "edits", "messages", "layouts"),
    *("episodes", "earlier_scripts", "earlier_layouts", "redos", "former_ids", "speech_costs"),
)


class Roster:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def broadcasting(self) -> list[str]:
        return [dj for (dj,) in self._journal.read("SELECT DISTINCT dj FROM hours ORDER BY dj")]

    def with_messages(self) -> list[str]:
        return [dj for (dj,) in self._journal.read("SELECT DISTINCT dj FROM messages ORDER BY dj")]

    def former_ids(self) -> dict[str, str]:
        """Each with the id that its DJ has now."""
        return dict(self._journal.read("SELECT former, dj FROM former_ids"))

    def rename(self, old: str, new: str) -> Commit:
        """At most one of the two may have a broadcast."""
        ids = (old, new)
        return self._journal.write(
            # A run that planned nothing has left only its record, which must not replace a broadcast's.
            *(
                (f"DELETE FROM {table} WHERE dj = ?1 AND ?2 IN (SELECT dj FROM hours)", ids)
                for table in ("broadcasts", "redos")
            ),
            *((f"UPDATE OR REPLACE {table} SET dj = ?2 WHERE dj = ?1", ids) for table in _TABLES),
            (
                "UPDATE briefs SET brief = json_set(brief, '$.dj', ?1) WHERE dj = ?1 AND json_valid(brief)",
                (new,),
            ),
            (
                "UPDATE shows SET setup = json_set(setup, '$.dj.id', ?2) "
                "WHERE json_valid(setup) AND json_extract(setup, '$.dj.id') = ?1",
                ids,
            ),
            ("DELETE FROM former_ids WHERE former = ?", (new,)),
            ("REPLACE INTO former_ids VALUES (?, ?)", ids),
        )
