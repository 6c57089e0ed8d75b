"""A piece of music, as planners and writers see it."""

from skywave._records.base import Record


class Song(Record):
    id: str
    title: str
    artist: str
    seconds: float
    year: int | None = None
    genre: str = ""
    notes: str = ""
    """What the owner wants DJs to know about it."""
