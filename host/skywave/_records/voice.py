"""How someone sounds."""

from typing import Any, Literal

from pydantic import ConfigDict, model_serializer

from skywave._records.base import Record

Colour = Literal["clean", "am", "telephone"]
Pitch = Literal["high", "low"]


class Voice(Record):
    """Beside these fields it has a voice's name under each engine's, such as `edge="en-GB-RyanNeural"`."""

    model_config = ConfigDict(extra="allow")

    pace: float = 1.0
    colour: Colour = "clean"
    fallback: str | None = None
    """The engine that takes over in an outage. With none, the run stops and the voice never changes."""

    @model_serializer
    def _whole(self) -> dict[str, Any]:
        """The owner's settings declare the engines as fields, which a plain Voice's dump would drop."""
        return dict(self)
