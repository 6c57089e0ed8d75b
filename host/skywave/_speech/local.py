"""What the engines that run on this computer share: a sentence at a time, and each sentence only once."""

import hashlib
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

from skywave._speech.engine import Samples, SpeechEngine
from skywave._speech.phrasing import pieces_of
from skywave._speech.shelf import Shelf
from skywave._support.files import stamp, write_atomically
from skywave._support.home import cache_folder

SENTENCE_BYTES = 256_000_000
# Longer sentences seldom come again, and would push out those that do.
_LONGEST_KEPT = 70
_PAUSE_SECONDS = 0.22
# Seconds of speech. Less is no fair measure of the engine.
_TIMED_EVERY = 120
_MASTERING_SPEED = 250


class LocalEngine(SpeechEngine):
    def seconds_to_voice(self, speech_seconds: float) -> float:
        """By this computer's own speed, once it has spoken for some minutes."""
        from skywave._support.workers import worker_count

        speed = self.speed
        with suppress(OSError, ValueError):
            speed = max(0.01, float(_speed_file(self.timed_as).read_text(encoding="ascii")))
        return speech_seconds * (1 / speed + 1 / _MASTERING_SPEED) / worker_count()

    @property
    def timed_as(self) -> str:
        return self.name


@dataclass(frozen=True)
class Speaker(ABC):
    """A voice at a pace. Its fields, and any files that they name, decide how it sounds."""

    pace: float

    @abstractmethod
    def load(self) -> int:
        """Returns the sample rate."""

    @abstractmethod
    def say(self, sentence: str) -> list[Samples]:
        """One part or more, with a pause due after each."""


@dataclass(frozen=True)
class LocalTake:
    speaker: Speaker
    text: str
    timed_as: str

    def render(self) -> tuple[Samples, int]:
        import numpy as np

        rate, start = self.speaker.load(), time.thread_time()
        pause = np.zeros(round(_PAUSE_SECONDS / self.speaker.pace * rate), np.float32)
        samples = np.concatenate([pause, *(self._sentence(piece, pause) for piece in pieces_of(self.text))])
        _stopwatch(self.timed_as).add(len(samples) / rate, time.thread_time() - start)
        return samples, rate

    def _sentence(self, text: str, pause: Samples) -> Samples:
        import numpy as np

        shelf = _sentences(cache_folder())
        voice = [(each, stamp(each)) if isinstance(each, Path) else each for each in astuple(self.speaker)]
        name = hashlib.sha256(repr((voice, text)).encode()).hexdigest()[:32]
        if path := shelf.find(name):
            with suppress(OSError):
                check, data = (stored := path.read_bytes())[:32], stored[32:]
                if check == hashlib.sha256(data).digest():
                    return np.frombuffer(data, "<f2").astype(np.float32)
        samples = np.concatenate(
            [pause[:0], *(each for part in self.speaker.say(text) for each in (part, pause))]
        )
        if len(text) <= _LONGEST_KEPT:
            data = samples.astype("<f2").tobytes()
            shelf.keep(name, hashlib.sha256(data).digest() + data)
        return samples


@dataclass
class _Stopwatch:
    name: str
    speech_seconds: float = 0
    work_seconds: float = 0
    due: float = _TIMED_EVERY

    def add(self, speech_seconds: float, work_seconds: float) -> None:
        self.speech_seconds += speech_seconds
        self.work_seconds += work_seconds
        if self.speech_seconds >= self.due and self.work_seconds:
            self.due += _TIMED_EVERY
            with suppress(OSError):
                write_atomically(_speed_file(self.name), b"%f" % (self.speech_seconds / self.work_seconds))


_stopwatch = cache(_Stopwatch)


@cache
def _sentences(folder: Path) -> Shelf:
    return Shelf(folder / "sentences", SENTENCE_BYTES)


def _speed_file(name: str) -> Path:
    return cache_folder() / "speeds" / name
