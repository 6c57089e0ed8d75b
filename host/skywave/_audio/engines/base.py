"""What every speech engine offers."""

from typing import Protocol

from skywave._audio.filters import Samples
from skywave._records.voice import Voice
from skywave.errors import SkywaveError


class OutageError(SkywaveError):
    """The engine stayed out of reach, so a configured fallback may take over."""


class Take(Protocol):
    """Speech whose costly part is still to be done, in a worker."""

    def render(self) -> tuple[Samples, int]:
        """The samples and their rate."""


class SpeechEngine(Protocol):
    def identity(self, voice: Voice) -> str:
        """Whatever decides how this voice sounds in this engine. Cheap."""

    async def take(self, text: str, voice: Voice) -> Take: ...
