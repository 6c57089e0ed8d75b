"""The words of a segment."""

from pydantic import Field, SerializeAsAny

from skywave._records.base import Record
from skywave._records.brief import Brief
from skywave._records.voice import Voice

HOUSE = "house"
OWNER = "owner"


class Line(Record):
    """One speaker's turn in a show."""

    speaker: str
    text: str
    voice: Voice


class Rejection(Record):
    text: str
    reasons: tuple[str, ...]


class Script(Record):
    text: str
    writer: str
    """A model's name, `house` or `owner`."""
    attempts: int = 1
    rejections: tuple[Rejection, ...] = ()
    lines: tuple[Line, ...] = ()
    """Who says what, when there are several speakers."""
    own_brief: str = Field("", exclude_if=lambda brief: not brief)
    """As JSON, for an overlay that was not written to the brief that was planned."""


class Segment(Record):
    """A script in its place. Segments with the same `brief.at` air back to back, as one break."""

    brief: SerializeAsAny[Brief]
    script: Script
