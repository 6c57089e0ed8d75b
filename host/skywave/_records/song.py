"""A piece of music, as planners and writers see it."""

from pydantic import Field

from skywave._records.base import Record

UNKNOWN_ARTIST = "an unknown artist"
"""Worded so that a DJ can say it."""


class Song(Record):
    id: str
    title: str
    artist: str
    seconds: float
    year: int | None = None
    genre: str = ""
    notes: str = ""
    """What the owner wants DJs to know about it."""
    intro: float | None = Field(None, exclude_if=lambda seconds: seconds is None)
    """Seconds from its first sound to the singing, if the owner has said."""
