"""Turning lines of text into speech, in whichever engine, with a fallback only where one is configured."""

from collections.abc import Sequence

from skywave._audio.cache import key_of
from skywave._audio.codec import Pcm
from skywave._audio.engines import make_engines
from skywave._audio.engines.base import OutageError
from skywave._audio.mixing import Turn, speak_turns
from skywave._audio.spoken import as_spoken
from skywave._audio.tasks import gather_or_cancel
from skywave._audio.workers import Workers
from skywave._records.script import Line
from skywave._records.voice import Engine, Voice
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import run_to_end


class Speaker:
    def __init__(self, station: Station, engine: Engine, reporter: Reporter) -> None:
        self._pronunciations = station.settings.sound.pronunciations
        self._engines = make_engines(station, reporter)
        self._engine = engine
        self._reporter = reporter
        self._is_down = False

    def key(self, lines: Sequence[Line]) -> str:
        """Stands for how the lines sound in the chosen engine."""
        return key_of([self._describe(line, self._engine) for line in lines])

    def present_key(self, lines: Sequence[Line]) -> str:
        """The same as `key`, until an outage brings in fallback voices."""
        return key_of([self._describe(line, self._engine_for(line.voice)) for line in lines])

    async def turns(self, lines: Sequence[Line]) -> list[Turn]:
        """One for each line that has words."""
        while True:
            was_down = self._is_down
            try:
                return await gather_or_cancel(self._turn(line) for line in lines if self._spoken(line))
            except OutageError as outage:
                fallbacks = {line.voice.fallback for line in lines}
                if was_down or fallbacks & {None, self._engine}:
                    raise
                if not self._is_down:
                    self._reporter.warn(f"{outage.cause} Fallback voices take over for the rest of this run.")
                self._is_down = True

    async def _turn(self, line: Line) -> Turn:
        take = await self._engines[self._engine_for(line.voice)].take(self._spoken(line), line.voice)
        return Turn(take, am=line.voice.colour == "am")

    def _engine_for(self, voice: Voice) -> Engine:
        return voice.fallback if self._is_down and voice.fallback else self._engine

    def _spoken(self, line: Line) -> str:
        return as_spoken(line.text, self._pronunciations)

    def _describe(self, line: Line, engine: Engine) -> tuple[object, ...]:
        voice = line.voice
        return self._spoken(line), engine, self._engines[engine].identity(voice), voice.pace, voice.colour


def speak_lines(
    station: Station, lines: Sequence[Line], engine: Engine | None = None, reporter: Reporter = SILENT
) -> Pcm:
    """The lines as they would air. Nothing is cached."""

    async def speak() -> Pcm:
        turns = await Speaker(station, engine or station.settings.voice, reporter).turns(lines)
        with Workers() as workers:
            return await workers.run(speak_turns, turns)

    return run_to_end(speak())


def speak_text(
    station: Station, text: str, voice: Voice, engine: Engine | None = None, reporter: Reporter = SILENT
) -> Pcm:
    return speak_lines(station, [Line(speaker="", text=text, voice=voice)], engine, reporter)
