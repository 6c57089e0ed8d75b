"""What happens in a talk show, and who may see it."""

from typing import Any, Literal

from pydantic import Field

from skywave._records.base import Record

Role = Literal["speaker", "judge", "master"]
Status = Literal["running", "paused", "stopped", "finished", "ended"]
EventKind = Literal[
    "turn",
    "whisper",
    "line",
    "announcement",
    "dice",
    "score",
    "word",
    "waiting",
    "pass",
    "seat",
    "secret",
    "bible",
    "summary",
    "status",
    "rejected",
    "chore",  # A background call is done.
    "problem",
]
Audience = tuple[str, ...] | None
"""The seats that may know something. None is everyone, and no seats at all is the owner alone."""

# Viewers that are not seats. No seat's id can be either.
PUBLIC = ""
EVERYTHING = "*"
SPOKEN: tuple[EventKind, ...] = ("turn", "whisper", "line", "announcement", "dice")
OVER: tuple[Status, ...] = ("finished", "ended")


class Event(Record):
    id: int = 0
    """Rises by one within a show."""
    at: float = 0
    kind: EventKind
    round: int = 0
    step: int | None = None
    """The step of the running order that it completes."""
    seat: str | None = None
    speaker: str = ""
    text: str = ""
    audience: Audience = None
    data: dict[str, Any] = Field(default_factory=dict)

    def visible_to(self, viewer: str) -> bool:
        return self.audience is None or viewer == EVERYTHING or viewer in self.audience

    def as_seen_by(self, viewer: str) -> "Event":
        """Everyone may know whose turn it is, but not what they are asked to whisper."""
        if self.kind == "waiting" and self.data.get("to") and viewer not in (EVERYTHING, self.seat):
            return self.model_copy(update={"data": {**self.data, "task": ""}})
        return self


class Command(Record):
    """A person's wish, kept in the journal until the show obeys it."""

    action: Literal["pause", "unpause", "end", "line", "answer", "take", "leave"]
    seat: str | None = None
    text: str = ""
    name: str = ""
    to: str | None = None
    """The seat that it is whispered to."""
    step: int | None = None
    """The step that an answer is meant for."""


class SeatInfo(Record):
    id: str
    name: str
    avatar: str
    role: Role
    model: str | None
    human: bool


class ShowInfo(Record):
    """Holds no secret."""

    id: str
    preset: str
    title: str
    topic: str
    dj: str
    seed: int
    rounds: int
    round: int
    created: float
    status: Status
    unfinished: bool
    airs_at: int | None
    """The hour of the broadcast that it is recorded for."""
    episode: int
    waiting_for: str | None
    seats: tuple[SeatInfo, ...]
