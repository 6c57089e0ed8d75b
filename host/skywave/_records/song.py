"""A piece of music, as planners and writers see it."""

import re

from pydantic import Field

from skywave._language import credits
from skywave._language.alphabets import romanised
from skywave._records.base import Record

UNKNOWN_ARTIST = "an unknown artist"
"""Worded so that a DJ can say it."""


class Song(Record):
    """Its fields are as they were tagged. Whatever is spoken uses `said_title` and the like."""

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
    exact_title: bool = Field(False, exclude_if=lambda is_exact: not is_exact)
    """The owner typed the title, so all of it is said."""

    @property
    def said_title(self) -> str:
        """Empty if a voice cannot say it. Such a song plays, but is never named."""
        return romanised(self.title) if self.exact_title else credits.said_title(self.title, self.artist)

    @property
    def said_artist(self) -> str:
        """Empty if the artist is unknown, or a voice cannot say the name."""
        return credits.said_artist(self.artist)

    @property
    def said_year(self) -> int | None:
        """None where the title shows it to be the year of a remaster."""
        is_reissue = re.search(
            rf"(?i){self.year}\W+(?:\w+ )?remaster|remaster\w*\W+(?:\w+ )?{self.year}", self.title
        )
        return None if is_reissue else self.year

    @property
    def lead_artist(self) -> str:
        """For keeping an artist's songs apart: "A feat. B" and "A & B" count as A. Empty if unknown."""
        return credits.lead_artist(self.artist)

    @property
    def label(self) -> str:
        """For a display, which can show any script."""
        title = self.title if self.exact_title else credits.bare_title(self.title, self.artist)
        return f"{self.artist} - {title}" if self.lead_artist else title
