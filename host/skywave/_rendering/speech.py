"""Turning lines of text into speech."""

import io
from collections.abc import Callable, Sequence
from functools import partial

from skywave._audio.cache import key_of
from skywave._audio.codec import Pcm
from skywave._audio.decoding import UnreadableAudioError, read_audio
from skywave._audio.filters import Samples
from skywave._audio.mixing import Utterance, join_utterances
from skywave._audio.station_files import inside_station
from skywave._language.spoken import as_spoken, other_script_warning
from skywave._records.script import Line
from skywave._records.voice import Voice
from skywave._speech.chooser import EngineChooser
from skywave._speech.engine import Facilities, SpeechEngine
from skywave._station.station import Station
from skywave._support.bill import Bill
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import gather_or_cancel, run_to_end
from skywave._support.workers import Workers

OnPaid = Callable[[float | None], object]
"""Hears what each line cost, unless it was free. None stands for an unknown price."""


class Speech:
    """With no `engine`, it is in the station's."""

    def __init__(
        self,
        station: Station,
        engine: str | None,
        reporter: Reporter,
        bill: Bill | None = None,
        on_paid: OnPaid | None = None,
    ) -> None:
        sound = station.settings.sound
        self._bill = bill or Bill()
        self._on_paid = on_paid
        self._has_paid = False
        has_budget = self._bill.budget is not None
        facilities = Facilities(sound.speech, partial(inside_station, station), _decode, has_budget, reporter)
        self._pronunciations = sound.pronunciations
        self._calendar = station.calendar
        self._chooser = EngineChooser(engine or station.settings.voice, facilities)
        self.engine = self._chooser.chosen

    @property
    def is_worth_finishing(self) -> bool:
        """At a budget stop, speech that is bought must reach the cache, or a resume would buy it again."""
        return self._has_paid and self._bill.has_stopped

    def key(self, lines: Sequence[Line]) -> str:
        """Stands for how the lines sound in the chosen engine."""
        return key_of([self._describe(line, self.engine) for line in lines])

    def present_key(self, lines: Sequence[Line]) -> str:
        """The same as `key`, until an outage brings in fallback voices."""
        return key_of([self._describe(line, self._chooser.engine_for(line.voice)) for line in lines])

    async def utterances(self, lines: Sequence[Line]) -> list[Utterance]:
        """One for each line that has words."""
        return await self._chooser.with_fallback(
            [line.voice for line in lines], lambda: self._utterances(lines)
        )

    async def _utterances(self, lines: Sequence[Line]) -> list[Utterance]:
        async def utterance(engine: SpeechEngine, text: str, voice: Voice) -> Utterance:
            take = await engine.take(text, voice)
            if (cost := await engine.cost_of(len(text))) != 0:
                self._bill.pay(engine.name, cost)
                self._has_paid = True
                if self._on_paid:
                    self._on_paid(cost)
            return Utterance(take, voice.colour)

        parts = [
            (self._chooser.engine_for(line.voice), text, line.voice)
            for line in lines
            if (text := self.spoken(line))
        ]
        # All of it is held back at once, since half a clip cannot be kept.
        async with self._bill.reserving(sum([await e.cost_of(len(text)) or 0 for e, text, _ in parts])):
            return await gather_or_cancel(utterance(*part) for part in parts)

    def spoken(self, line: Line) -> str:
        """The words that the engine is given."""
        romanise = line.text.isascii() or self._chooser.engine_for(line.voice).speaks_english(line.voice)
        return as_spoken(line.text, self._pronunciations, self._calendar, romanise=romanise)

    def warning(self, line: Line) -> str:
        """Of any words that this voice cannot read as they are written."""
        warning = other_script_warning(line.text, self._pronunciations)
        return warning if warning and self.engine.speaks_english(line.voice) else ""

    def _describe(self, line: Line, engine: SpeechEngine) -> tuple[object, ...]:
        voice = line.voice
        return self.spoken(line), engine.name, engine.identity(voice), voice.pace, voice.colour


def _decode(audio_file: bytes) -> Samples | None:
    try:
        return read_audio(io.BytesIO(audio_file)).samples
    except UnreadableAudioError:
        return None


def speak_lines(
    station: Station,
    lines: Sequence[Line],
    engine: str | None = None,
    reporter: Reporter = SILENT,
    bill: Bill | None = None,
) -> Pcm:
    """The lines as they would air. Nothing is cached."""

    async def speak() -> Pcm:
        utterances = await Speech(station, engine, reporter, bill).utterances(lines)
        with Workers() as workers:
            return await workers.run(join_utterances, utterances)

    return run_to_end(speak())


def speak_text(
    station: Station,
    text: str,
    voice: Voice,
    engine: str | None = None,
    reporter: Reporter = SILENT,
    bill: Bill | None = None,
) -> Pcm:
    return speak_lines(station, [Line(speaker="", text=text, voice=voice)], engine, reporter, bill)
