"""What every speech engine offers, and what it is given.

Reading a station's settings imports every engine, so an engine imports its libraries only when it speaks.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Protocol, TypeAlias

from skywave._records.voice import Voice
from skywave._support.progress import Reporter
from skywave.errors import SkywaveError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Samples: TypeAlias = "NDArray[np.float32]"


class OutageError(SkywaveError):
    """The engine stayed out of reach, so a configured fallback may take over."""


class Take(Protocol):
    """Speech whose costly part is still to be done, in a worker."""

    def render(self) -> tuple[Samples, int]:
        """The samples and their rate."""


class ServiceSettings(Protocol):
    """[sound.speech] in station.toml."""

    @property
    def model(self) -> str: ...
    @property
    def kokoro_model(self) -> str: ...
    @property
    def api_base(self) -> str | None: ...
    @property
    def price(self) -> float | None: ...
    @property
    def jobs(self) -> int: ...
    @property
    def retries(self) -> int: ...
    @property
    def timeout_seconds(self) -> float: ...


@dataclass(frozen=True)
class Facilities:
    service: ServiceSettings
    station_file: Callable[[str], Path]
    """Where a path that the owner wrote leads. It refuses one outside the station folder."""
    decode: Callable[[bytes], "Samples | None"]
    """An audio file's samples, at the card's rate; None if it is not audio."""
    has_budget: bool
    reporter: Reporter


class SpeechEngine(ABC):
    """Making one loads and contacts nothing."""

    name: ClassVar[str]
    """That of its module. It is what `--voice` takes, its key under [voice], and stored in journals."""
    label: ClassVar[str]
    """For menus."""
    hint: ClassVar[str]
    """Where its voices' names come from: the comment in a new DJ's file."""
    voices: ClassVar[tuple[str, ...]]
    """Those that an audition tries. The first is the default."""
    announcer: ClassVar[str]
    cast: ClassVar[tuple[str, ...]]
    """At least five, for those who were given none. High and low voices take turns, high first."""
    callers_of_a_pitch: ClassVar[int] = 2
    """How many of the cast are used for callers. Every one may have to be downloaded."""
    in_place_of: ClassVar[Mapping[str, str]] = {}
    """For a speaker who was given a Piper voice, here in small letters, but none in this engine."""
    speed: ClassVar[float]
    """Seconds of speech for each second of one core, or of one request, for estimates."""

    def __init_subclass__(cls) -> None:
        cls.name = cls.__module__.rpartition(".")[2]

    def __init__(self, facilities: Facilities) -> None:
        self._facilities = facilities

    @classmethod
    def voice_name(cls, voice: Voice) -> str:
        return str(getattr(voice, cls.name, None) or cls.default_voice(getattr(voice, "piper", "")))

    @classmethod
    def default_voice(cls, piper_voice: object) -> str:
        return cls.in_place_of.get(str(piper_voice).lower(), cls.voices[0])

    def identity(self, voice: Voice) -> str:
        """Whatever decides how this voice sounds in this engine. Cheap."""
        return self.voice_name(voice)

    def speaks_english(self, voice: Voice) -> bool:
        """A voice for another language is left to read its own script."""
        return True

    async def phonemes(self, text: str, voice: Voice) -> list[str]:
        """Those of each sentence, if the engine works them out on this computer."""
        return []

    def own_voices(self) -> list[str]:
        """Any that the owner keeps in the station folder."""
        return []

    async def download(self, voice: Voice) -> None:  # noqa: B027
        """Fetches whatever this voice needs in order to work offline."""

    async def cost_of(self, characters: float) -> float | None:
        """In US dollars; None if there is a price and it is unknown. It refuses that under a budget."""
        return 0

    @abstractmethod
    def seconds_to_voice(self, speech_seconds: float) -> float: ...

    @abstractmethod
    async def take(self, text: str, voice: Voice) -> Take: ...
