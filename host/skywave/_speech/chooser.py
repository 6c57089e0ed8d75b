"""Which engine speaks: the chosen one, or in an outage a voice's fallback."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from skywave._records.voice import Voice
from skywave._speech.engine import Facilities, OutageError, SpeechEngine
from skywave._speech.registry import ENGINES, engine_named

Result = TypeVar("Result")


class EngineChooser:
    def __init__(self, name: str, facilities: Facilities) -> None:
        self._engines = {name: engine(facilities) for name, engine in ENGINES.items()}
        self.chosen = self._engines[engine_named(name).name]
        self._reporter = facilities.reporter
        self._is_down = False

    def engine_for(self, voice: Voice) -> SpeechEngine:
        if self._is_down and voice.fallback:
            return self._engines[engine_named(voice.fallback).name]
        return self.chosen

    async def with_fallback(self, voices: Sequence[Voice], speak: Callable[[], Awaitable[Result]]) -> Result:
        """After an outage, speaks again if each of these voices has a fallback."""
        while True:
            was_down = self._is_down
            try:
                return await speak()
            except OutageError as outage:
                if was_down or any(voice.fallback in (None, self.chosen.name) for voice in voices):
                    raise
                if not self._is_down:
                    self._reporter.warn(f"{outage.cause} Fallback voices take over for the rest of this run.")
                self._is_down = True
