"""What a segment must say, decided before anyone words it."""

from typing import Literal

from pydantic import ConfigDict, Field

from skywave._records.base import Record
from skywave._records.kinds import Kind
from skywave._records.lore import Passage
from skywave._records.song import Song
from skywave._records.voice import Pitch

Timeline = Literal["daily", "weekly", "monthly", "yearly"]


class StoryMark(Record):
    id: str
    timeline: Timeline
    act: int
    final: bool


class RumourMark(Record):
    id: str
    stage: Literal["started", "spreading", "confirmed", "debunked"]


class ThreadMark(Record):
    title: str
    step: int
    final: bool


class Speaker(Record):
    name: str
    id: str = ""
    """A presenter's. A caller has none."""
    pitch: Pitch | None = None
    """Of a caller's voice, where it is known."""


class Brief(Record):
    """What all kinds share. Each kind's module in `_segments` has a subclass that adds its own details."""

    model_config = ConfigDict(extra="forbid")

    dj: str
    hour: int
    """When the broadcast hour starts."""
    slot: int
    at: int
    """The planned air time. Only the top of the hour is exact."""
    kind: Kind
    task: str
    """What to do, as one instruction: "Give the weather for Kettle Basin."."""
    facts: tuple[str, ...] = ()
    """Plain sentences that are true in the world, and that the segment tells."""
    key_facts: tuple[tuple[str, ...], ...] = ()
    """A script must contain one short phrase from each group."""
    lore: tuple[Passage, ...] = ()
    setting: str = ""
    """The date, the part of the day and its feel, with no clock time."""
    past: str = ""
    """Memory: the condensed past."""
    recent: str = ""
    """Memory: the last few hours, as subjects and never as wording."""
    catchphrase: str | None = None
    """Set only when the ration allows one."""
    form: str = ""
    """Which of the house writer's frames suits it, such as "story.ending"."""
    values: dict[str, str] = Field(default_factory=dict)
    """What the frame's placeholders stand for."""
    framed: int = 0
    """How many of the first facts the frame tells in its own words."""
    turn: int = 0
    """How often the form has been used, so that its wordings come round in order."""
    aside: str | None = None
    """One of the DJ's own remarks, for the house writer to add."""
    presenter: Speaker | None = None
    """Who has the shift, if it is not the channel's own DJ."""
    speakers: tuple[Speaker, ...] = ()
    """Of an exchange, the presenter first. Each fact is then a turn, after its speaker's name."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(speaker.name for speaker in self.speakers)

    @property
    def songs(self) -> tuple[Song | None, Song | None]:
        """Those that it names, and that must play just before it and just after."""
        return None, None

    @property
    def told_before(self) -> tuple[str, ...]:
        """What earlier segments told of the same thing, to be recalled first."""
        return ()

    @property
    def after_one_song(self) -> bool:
        """It airs one song after the segment before it, however long that song is."""
        return False

    def with_sequel(self) -> tuple["Brief", ...]:
        """As it airs: alone, or with a segment that must follow it."""
        return (self,)

    @property
    def by_announcer(self) -> bool:
        """It is read by the station's second voice."""
        return False
