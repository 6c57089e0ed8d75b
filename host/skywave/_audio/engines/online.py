"""What the engines that call a service share: a time limit, retries and audio that arrives as a file."""

import asyncio
import io
import random
from abc import ABC, abstractmethod
from dataclasses import dataclass

from skywave._audio.decoding import UnreadableAudioError, read_audio
from skywave._audio.engines.base import OutageError
from skywave._audio.filters import Samples
from skywave._records.programme import SAMPLE_RATE
from skywave._records.voice import Voice
from skywave._station.sound import SpeechSettings
from skywave._support.progress import Reporter

FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 60.0


class PassingError(Exception):
    """A failure that another try may not meet."""

    def __init__(self, reason: str, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.retry_after = retry_after


@dataclass(frozen=True)
class RecordedTake:
    samples: Samples

    def render(self) -> tuple[Samples, int]:
        return self.samples, SAMPLE_RATE


class OnlineEngine(ABC):
    name: str

    def __init__(self, settings: SpeechSettings, reporter: Reporter) -> None:
        self._settings = settings
        self._reporter = reporter
        self._turns = asyncio.Semaphore(settings.jobs)
        self._outage: OutageError | None = None

    @abstractmethod
    async def _fetch(self, text: str, voice: Voice) -> bytes:
        """One try. Raises PassingError where another is worth making."""

    async def _prepare(self) -> None:  # noqa: B027
        """Slow set-up, which does not count against the time limit."""

    async def take(self, text: str, voice: Voice) -> RecordedTake:
        async with self._turns:
            await self._prepare()
            attempt = 0
            # Once one script has used up its tries, those waiting behind it do not each use up theirs.
            while not self._outage:
                try:
                    return await self._try(text, voice)
                except PassingError as error:
                    attempt += 1
                    await self._back_off(error, attempt, text)
            raise self._outage

    async def _try(self, text: str, voice: Voice) -> RecordedTake:
        try:
            async with asyncio.timeout(self._settings.timeout_seconds):
                audio_file = await self._fetch(text, voice)
            return RecordedTake((await asyncio.to_thread(read_audio, io.BytesIO(audio_file))).samples)
        except TimeoutError:
            raise PassingError(f"no answer in {self._settings.timeout_seconds:g} s") from None
        except UnreadableAudioError:
            raise PassingError("its answer was not audio") from None

    async def _back_off(self, error: PassingError, attempt: int, text: str) -> None:
        if attempt > self._settings.retries:
            self._outage = OutageError(
                f"{self.name} is not working ({error}); tried {attempt} times.",
                "Check the connection and the voice's name, then go on with: skywave generate --resume. "
                'To change voice in an outage instead, put fallback = "piper" under the DJ\'s [voice].',
            )
            return
        wait = max(error.retry_after, FIRST_WAIT_SECONDS * 2 ** (attempt - 1) * random.uniform(0.5, 1.5))
        wait = min(wait, LONGEST_WAIT_SECONDS)
        self._reporter.warn(f'{self.name} failed on "{text[:40]}..." ({error}); trying again in {wait:.0f} s')
        await asyncio.sleep(wait)
