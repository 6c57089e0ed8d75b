"""Talk show presets: the files in shows/."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from skywave._language.grammar import parse, placeholders_in
from skywave._records.show import Role
from skywave._station.dj import KnowledgeLimits
from skywave._station.reading import AnyCase, OneOrMore, Section, read_toml
from skywave._station.settings.voice import VoiceSettings
from skywave._station.station import Station
from skywave._support.files import files_in
from skywave._support.suggest import suggest
from skywave.errors import InputError

PRESET_FORMAT = 1
FOLDER = "shows"
MOST_ROUNDS = 1000
PLACEHOLDERS = ("place", "person", "faction", "title", "topic", "station", "other", "word", "prop")


def _well_formed(text: str) -> str:
    for placeholder in placeholders_in(parse(text)):
        if placeholder not in PLACEHOLDERS:
            raise ValueError(
                f"there is no placeholder {{{placeholder}}}. {suggest(placeholder, PLACEHOLDERS)}"
            )
    return text


Wording = Annotated[str, Field(max_length=500), AfterValidator(_well_formed)]
Wordings = OneOrMore[Annotated[Wording, Field(min_length=1)]]


def as_id(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")


class Example(Section):
    """A turn from some other episode. Small models follow one far better than they follow instructions."""

    task: str = Field(min_length=1, max_length=300)
    reply: str = Field(min_length=1, max_length=500)


class Seat(Section):
    name: str = Field(min_length=1, max_length=40, pattern=r"\w")
    role: AnyCase[Role] = "speaker"
    avatar: str = Field("🎙", max_length=8)
    character: str = Field("", max_length=1000)
    secret: Wordings = ()
    """Goals that only this seat and the game master know. Each show or season takes one."""
    opening: Wording = ""
    """The task of a turn before the first round."""
    tasks: Wordings = Field(("Answer what was just said, and add something new.",), min_length=1)
    closing: Wording = ""
    """The task of the last round."""
    cliffhanger: Wording = ""
    """Stands in for `closing` in an episode that the next one continues."""
    whispers: Wordings = ()
    example: Example | None = None
    sounds: OneOrMore[str] = ()
    """Syllables that {word} is made of."""
    voice: VoiceSettings | None = None
    model: str | None = Field(None, min_length=1)
    api_base: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    knowledge: KnowledgeLimits = KnowledgeLimits()

    @property
    def id(self) -> str:
        return as_id(self.name)


class Preset(Section):
    format: int = PRESET_FORMAT
    title: str = Field(min_length=1, max_length=60)
    about: str = Field("", max_length=200)
    """For the owner's list of presets."""
    premise: Wording = ""
    """What every seat is told."""
    topics: Wordings = ()
    props: Wordings = ()
    """What {prop} stands for, a different one each turn."""
    opening: Wording = "It is time for {title}. {topic}"
    closing: Wording = "That was {title}, on {station}."
    rounds: int = Field(6, ge=1, le=MOST_ROUNDS)
    words: int = Field(60, ge=15, le=170)
    """The longest turn."""
    context: int = Field(2800, ge=2000, le=100_000)
    """Characters of memory and task in each prompt."""
    serial: bool = False
    season: int = Field(6, ge=2, le=1000)
    """How many episodes a serial takes over one topic."""
    dice: Literal[0, 4, 6, 8, 10, 12, 20, 100] = 0
    dictionary: bool = False
    whisper_every: int = Field(3, ge=1)
    speakers: tuple[Seat, ...]

    @field_validator("format")
    @classmethod
    def _not_newer(cls, version: int) -> int:
        if version > PRESET_FORMAT:
            raise ValueError(f"this Skywave reads up to format {PRESET_FORMAT}. Upgrade Skywave.")
        return version

    @model_validator(mode="after")
    def _seats_that_work(self) -> Self:
        roles = [seat.role for seat in self.speakers]
        if not 2 <= len(roles) <= 5:
            raise ValueError(f"a show needs two to five [[speakers]], and this has {len(roles)}.")
        if len({seat.id for seat in self.speakers}) < len(roles):
            raise ValueError("two speakers have the same name. Rename one.")
        if roles.count("judge") > 1 or roles.count("master") > 1 or "speaker" not in roles:
            raise ValueError("a show has at most one judge, at most one master, and at least one speaker.")
        if self.dice and "master" not in roles:
            raise ValueError('dice need a game master. Give one speaker role = "master".')
        return self

    def with_role(self, role: Role) -> list[Seat]:
        return [seat for seat in self.speakers if seat.role == role]

    def seat(self, name: str) -> Seat:
        """By id, by name, or by a word of the name that no other has."""
        wanted = as_id(name)
        found = [seat for seat in self.speakers if seat.id == wanted] or [
            seat for seat in self.speakers if wanted in seat.id.split("-")
        ]
        if len(found) != 1:
            names = (seat.name for seat in self.speakers)
            raise InputError(f'{self.title} has no speaker "{name}".', suggest(name, names))
        return found[0]


def load_presets(station: Station) -> dict[str, Preset]:
    return {as_id(path.stem): read_toml(path, Preset) for path in files_in(station.child(FOLDER), ".toml")}


def load_preset(station: Station, name: str) -> Preset:
    paths = {as_id(path.stem): path for path in files_in(station.child(FOLDER), ".toml")}
    if as_id(name) not in paths:
        fix = suggest(name, paths) if paths else f"Copy {FOLDER}/ from a station that skywave init made."
        raise InputError(f'There is no show preset "{name}" in {station.child(FOLDER)}.', fix)
    return read_toml(paths[as_id(name)], Preset)
