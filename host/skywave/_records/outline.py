"""Story outlines that a model writes from lore."""

from skywave._records.base import Record
from skywave._records.brief import Timeline
from skywave._records.lore import Passage


class OutlineRequest(Record):
    id: str
    timeline: Timeline
    acts: int
    cast: tuple[Passage, ...]


class Outline(Record):
    request: OutlineRequest
    acts: tuple[str, ...]
    """One or two plain sentences for each act."""
