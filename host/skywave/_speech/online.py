"""What the engines that call a service share: a time limit, retries and audio that arrives as a file."""

import asyncio
import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from skywave._records.programme import SAMPLE_RATE
from skywave._records.voice import Voice
from skywave._speech.engine import Facilities, OutageError, Samples, SpeechEngine
from skywave._support.retries import Fault, Pace, with_retries

CHECK_CONNECTION = "Check the connection and the voice's name."


@dataclass(frozen=True)
class RecordedTake:
    samples: Samples

    def render(self) -> tuple[Samples, int]:
        return self.samples, SAMPLE_RATE


class OnlineEngine(SpeechEngine):
    service: ClassVar[str]
    """What messages call it."""
    speed = 7

    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._settings = facilities.service
        self._jobs = asyncio.Semaphore(self._settings.jobs)
        self._pace = Pace()
        self._outage: OutageError | None = None

    def seconds_to_voice(self, speech_seconds: float) -> float:
        return speech_seconds / self.speed / self._settings.jobs

    @abstractmethod
    async def _fetch(self, text: str, voice: Voice) -> bytes:
        """One try. Raises a Fault where the service, and not the owner, is the cause."""

    async def take(self, text: str, voice: Voice) -> RecordedTake:
        # The hyphen after a lone "A" is for the local phonemiser. These voices could say "A minus".
        text, tries = re.sub(r"\bA-(?= )", "A", text), 0

        async def attempt() -> RecordedTake:
            nonlocal tries
            # Once one script has used up its tries, those waiting behind it do not each use up theirs.
            if self._outage:
                raise self._outage
            tries += 1
            return await self._try(text, voice)

        def warn(fault: Fault, seconds: float) -> None:
            failure = f'{self.service} failed on "{text[:40]}..." ({fault.cause})'
            self._facilities.reporter.warn(f"{failure}; trying again in {seconds:.0f} s")

        async with self._jobs:
            try:
                return await with_retries(attempt, self._pace, self._settings.retries, warn)
            except Fault as fault:
                tried = f"; tried {tries} times" if tries > 1 else ""
                self._outage = OutageError(
                    f"{self.service} is not working ({fault.cause}){tried}.",
                    f"{fault.fix or CHECK_CONNECTION} Then go on with: skywave generate --resume. "
                    'To change voice in an outage instead, put fallback = "piper" under the DJ\'s [voice].',
                )
                raise self._outage from None

    async def _try(self, text: str, voice: Voice) -> RecordedTake:
        try:
            async with asyncio.timeout(self._settings.timeout_seconds):
                audio_file = await self._fetch(text, voice)
        except TimeoutError:
            raise Fault(f"no answer in {self._settings.timeout_seconds:g} s", passing=True) from None
        if (samples := await asyncio.to_thread(self._facilities.decode, audio_file)) is None:
            raise Fault("its answer was not audio", passing=True)
        return RecordedTake(samples)
