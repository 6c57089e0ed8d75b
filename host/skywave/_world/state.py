"""The world between two broadcast hours.

It counts hours on air, so the world stands still through a gap in the broadcast. Whatever is under
way is kept already worded, and so outlives the plot or the lore that it came from. Nothing depends on the
order of a dict.
"""

from typing import Literal

from pydantic import BaseModel, Field

from skywave._packs.entries import Fortune
from skywave._records.base import Record
from skywave._records.brief import Timeline
from skywave._records.kinds import Kind

ABSENT: tuple[Fortune, ...] = ("closed", "away")


class Telling(Record):
    """Worded facts."""

    text: str
    key: str = ""
    """The word that any retelling must keep."""
    names: tuple[str, ...] = ()
    """Who and what it mentions, from the cast."""


class Change(Record):
    name: str
    role: str
    fortune: Fortune


class Standing(Record):
    fortune: Fortune
    cause: str
    until: int


class FollowUp(Record):
    """A news item that waits for its day."""

    due: int
    telling: Telling
    restores: str | None = None
    """Who comes home, or what reopens, when this is told."""


class Emergency(Record):
    name: str
    ends_at: int
    """In UTC seconds, as the weather keeps to real time."""
    warning: Telling
    advice: tuple[str, ...]
    clear: Telling
    later: tuple[Telling, ...]
    told_at: int | None = None


class WorldState(BaseModel):
    weather: str = ""
    emergency: Emergency | None = None
    calm_until: int = 0
    eased_spell: int | None = None
    """The spell of weather whose emergency is over, so that what is left of it is milder."""
    places: dict[str, Standing] = Field(default_factory=dict)
    factions: dict[str, Standing] = Field(default_factory=dict)
    people: dict[str, Standing] = Field(default_factory=dict)
    follow_ups: list[FollowUp] = Field(default_factory=list)

    @property
    def standings(self) -> dict[str, Standing]:
        return self.places | self.factions | self.people


class Act(Record):
    timeline: Timeline
    telling: Telling
    recap: str = ""
    """The story up to the end of this act."""
    reminder: str = ""
    """The same in other words, for the news."""


class Story(BaseModel):
    id: str
    shape: str
    title: str
    timeline: Timeline
    cast: list[str]
    acts: list[Act]
    """Those still to tell."""
    length: int
    changes: list[Change] = Field(default_factory=list)
    later: list[Telling] = Field(default_factory=list)
    recap: str = ""
    reminder: str = ""
    due: int = 0
    mentioned: int = 0
    latest: Telling | None = None
    """The last act that was told."""


class LifeThread(BaseModel):
    presenter: str
    """The id of one who has a shift. It is empty for the channel's own DJ."""
    title: str
    steps: list[Telling]
    """Those still to tell."""
    told: int = 0
    due: int = 0


class Pitch(Record):
    """A story that may be told next: a plot shape, or an outline with its acts and cast."""

    shape: str
    acts: tuple[str, ...] = ()
    cast: tuple[str, ...] = ()


class Escalation(Record):
    story: str
    at: int
    from_timeline: Timeline
    to_timeline: Timeline


class StoryState(BaseModel):
    pools: dict[Timeline, list[Pitch]] = Field(default_factory=dict)
    active: list[Story] = Field(default_factory=list)
    escalation_history: list[Escalation] = Field(default_factory=list)
    next_start: dict[Timeline, int] = Field(default_factory=dict)
    shapes_told: dict[str, tuple[int, int]] = Field(default_factory=dict)
    """When each plot shape was last on air, and how often it has been used."""
    outlines_taken: list[str] = Field(default_factory=list)
    next_escalation: int = 0
    started: int = 0
    ended: int = 0
    threads: list[LifeThread] = Field(default_factory=list)


class Rumour(BaseModel):
    id: str
    topic: str
    stages: list[tuple[Literal["started", "spreading", "confirmed", "debunked"], Telling]]
    """Those still to tell."""
    due: int
    latest: Telling | None = None
    """The last stage that was told."""


class GossipTracker(BaseModel):
    active: list[Rumour] = Field(default_factory=list)
    next_start: int = 0
    started: int = 0
    confirmed: int = 0
    debunked: int = 0


class SessionMemory(BaseModel):
    past: list[tuple[int, str]] = Field(default_factory=list)
    """Subjects, each with the hour until which it is worth remembering."""
    recent: list[str] = Field(default_factory=list)
    songs: list[str] = Field(default_factory=list)
    artists: list[str] = Field(default_factory=list)
    last: dict[str, int] = Field(default_factory=dict)
    """When each rationed thing was last on air."""
    turns: dict[str, int] = Field(default_factory=dict)
    """How often each deck has been used."""
    credit: dict[Kind, int] = Field(default_factory=dict)
    """How far each kind is behind its share of the breaks."""
    owed: list[Kind] = Field(default_factory=list)
    """Bulletins that were crowded out of their hour."""
    last_kind: Kind | None = None
    called_about: list[str] = Field(default_factory=list)
    """The latest acts and stages that have had a caller."""


class World(BaseModel):
    hours_aired: int = 0
    next_hour: int = 0
    """In UTC seconds. Any other hour comes after a gap."""
    world_state: WorldState = Field(default_factory=WorldState)
    story_state: StoryState = Field(default_factory=StoryState)
    session_memory: SessionMemory = Field(default_factory=SessionMemory)
    gossip_tracker: GossipTracker = Field(default_factory=GossipTracker)
