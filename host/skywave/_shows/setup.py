"""What a show is, settled once and kept in the journal, so that a resume needs no preset file."""

import random
from dataclasses import dataclass
from datetime import datetime

from skywave._language.grammar import Placeholder, expand
from skywave._language.sentences import capitalised
from skywave._records.base import Record
from skywave._records.show import Audience
from skywave._records.voice import Voice
from skywave._speech.registry import with_cast
from skywave._station.dj import Dj, KnowledgeLimits
from skywave._station.presets import MOST_ROUNDS, Preset, Seat
from skywave._support.seeded import deal, salt_of
from skywave.errors import InputError

HUMAN = "human"
ANNOUNCER = "Announcer"
WAIT_SECONDS = 120.0
LONGEST_WAIT_SECONDS = 86_400
LONGEST_TOPIC = 300


@dataclass(frozen=True)
class ShowRequest:
    preset: str
    rounds: int | None = None
    topic: str | None = None
    seed: int | None = None
    dj: str | None = None
    """Whose year, region and forbidden subjects the seats share."""
    models: tuple[str, ...] = ()
    """One for all, or one for each seat. "" is the seat's usual model, and "human" a person."""
    api_base: str | None = None
    humans: tuple[str, ...] = ()
    wait_seconds: float = WAIT_SECONDS

    def __post_init__(self) -> None:
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise InputError(f"A show cannot have {self.rounds} rounds.", f"Choose 1 to {MOST_ROUNDS:,}.")
        if not 0 < self.wait_seconds <= LONGEST_WAIT_SECONDS:
            raise InputError(
                f"A seat cannot wait {self.wait_seconds:g} seconds.", "Choose more than 0, and a day at most."
            )
        if len(self.topic or "") > LONGEST_TOPIC:
            raise InputError("The topic is too long.", f"Keep it to {LONGEST_TOPIC} characters.")


class Occupant(Record):
    model: str | None = None
    api_base: str | None = None
    human: bool = False


class Setup(Record):
    preset_id: str
    preset: Preset
    seats: dict[str, Occupant]
    dj: Dj
    station: str
    world: str
    seed: int
    rounds: int
    created: float
    wait_seconds: float = WAIT_SECONDS
    airs_at: int | None = None
    season: int = 0
    """How many topics the scheduled show has been through."""
    episode: int = 1
    """Counted within its season."""
    to_be_continued: bool = False
    topic: str = ""
    names: dict[str, str]
    """What {place}, {person} and {faction} stand for."""
    recap: str = ""
    budget: float | None = None
    """Its last sitting's, which the Studio resumes it with."""

    @property
    def real_year(self) -> int:
        return datetime.fromtimestamp(self.airs_at or self.created).year

    def word(self, wording: str, use: int = 0, seat: Seat | None = None, other: str = "") -> str:
        """The preset's wording with its placeholders filled. The same `use` always gives the same words."""

        def fill(placeholder: Placeholder) -> str:
            if placeholder.name == "word":
                sounds = (seat and seat.sounds) or ("ka", "lo", "mi", "ru", "ten", "zo")
                first, second = divmod(deal(len(sounds) ** 2, use, self.seed), len(sounds))
                return sounds[first] + sounds[second]
            if placeholder.name == "prop":
                props = self.preset.props
                return expand(props[deal(len(props), use, self.seed)], use, fixed) if props else "something"
            return fixed(placeholder)

        def fixed(placeholder: Placeholder) -> str:
            values = {"title": self.preset.title, "topic": self.topic, "station": self.station}
            return {**values, **self.names, "other": other or "the others"}.get(placeholder.name, "")

        return capitalised(expand(wording, salt_of(self.seed, self.episode) + use, fill))

    def roll(self, round_number: int, seat_id: str) -> int:
        """Depends on nothing that is said, so a resume rolls the same."""
        chance = random.Random(f"{self.seed} {self.episode} {round_number} {seat_id}").random()
        return 1 + int(chance * self.preset.dice)

    def circle(self, *seats: str) -> Audience:
        """These seats and the game master, who sees all."""
        return tuple(sorted({*seats, *(master.id for master in self.preset.with_role("master"))}))

    def limits(self, seat: Seat) -> Dj:
        """A seat lives in the DJ's year and region, and says nothing that the DJ may not."""
        forbidden = (*self.dj.knowledge.forbidden, *seat.knowledge.forbidden)
        sayable = self.dj.knowledge.sayable
        knowledge = KnowledgeLimits(forbidden=forbidden, sayable=sayable, secrets=seat.knowledge.secrets)
        if knowledge == self.dj.knowledge:
            return self.dj
        return self.dj.model_copy(
            update={
                "id": f"{self.dj.id}-guest-{salt_of(forbidden, knowledge.secrets):x}",
                "knowledge": knowledge,
            }
        )

    def voices(self) -> dict[str, Voice]:
        seats = self.preset.speakers
        voices = with_cast([seat.voice for seat in seats])
        return {seat.id: voice for seat, voice in zip(seats, voices, strict=True)}
