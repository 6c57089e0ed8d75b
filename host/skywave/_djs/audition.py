"""One script in several voices."""

import io
import re
import wave
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from skywave._audio.codec import Pcm
from skywave._radio.simulator.speakers import Speakers, speakers_available
from skywave._records.programme import SAMPLE_RATE
from skywave._rendering.speech import Speech, speak_text
from skywave._station.dj import Dj
from skywave._station.settings.voice import FASTEST, SLOWEST
from skywave._station.station import Station
from skywave._support.bill import Bill, BudgetSpent
from skywave._support.files import write_atomically
from skywave._support.progress import Reporter
from skywave.errors import InputError, SkywaveError


class Take(NamedTuple):
    engine: str
    voice: str
    pace: float
    path: Path
    samples: Pcm


class Audition:
    def __init__(
        self, station: Station, dj: Dj, engine: str | None, script: str | None, reporter: Reporter
    ) -> None:
        self._engine = Speech(station, engine, reporter).engine
        if script is not None and not any(character.isalnum() for character in script):
            raise InputError("The script has no words.", "Give a sentence or two after --text.")
        self._station, self._dj, self._reporter = station, dj, reporter
        greeting = f"Good evening. This is {dj.name}, on {station.name_on_air(dj)}."
        weather = "It's 8:00, with rain on the way. Have you brought the washing in?"
        self._script = script or " ".join([greeting, weather, *dj.catchphrases[:1]])

    def hear(self, names: Sequence[str], paces: Sequence[float], out: Path | None) -> Iterator[str]:
        """Yields a line about each take just before it plays. With `out`, they are only saved there."""
        aloud = out is None and speakers_available()
        if out is None and not aloud:
            self._reporter.note("No speakers were found, so open the WAV files to hear them.")
        for take in self.takes(names, paces, out or auditions_folder(self._station)):
            yield f'{take.engine} = "{take.voice}", pace = {take.pace}  ({take.path})'
            if aloud:
                play(take.samples)
        yield f"To choose one, put its settings under [voice] in {self._dj.id}'s file in the djs folder."

    def takes(
        self, names: Sequence[str], paces: Sequence[float], folder: Path, bill: Bill | None = None
    ) -> Iterator[Take]:
        """Each is saved in `folder`. With no names, the selection."""
        if not all(SLOWEST <= pace <= FASTEST for pace in paces):
            raise InputError(f"A pace goes from {SLOWEST} to {FASTEST}.", "Try --pace 0.9 --pace 1.1.")
        engine, heard = self._engine.name, 0
        for name in dict.fromkeys(name.replace("\\", "/") for name in names or self.selection()):
            for pace in dict.fromkeys(paces or [self._dj.voice.pace]):
                voice = self._dj.voice.model_copy(update={engine: name, "pace": pace, "fallback": None})
                try:
                    samples = speak_text(self._station, self._script, voice, engine, self._reporter, bill)
                except SkywaveError as error:
                    if names or not heard or isinstance(error, BudgetSpent):
                        raise
                    self._reporter.warn(f"{name} is passed over. {error}")
                    break
                heard += 1
                stem = re.sub(r"[^\w-]+", "-", name.removesuffix(".onnx"))
                path = folder / f"{stem}-pace-{pace}.wav"
                write_atomically(path, as_wav(samples))
                yield Take(engine, name, pace, path, samples)

    def selection(self) -> list[str]:
        """The DJ's own voice, any in the station folder, and a few others."""
        engine = self._engine
        return [engine.voice_name(self._dj.voice), *engine.own_voices(), *engine.voices]


def auditions_folder(station: Station) -> Path:
    return station.data_folder / "auditions"


def as_wav(samples: Pcm) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return buffer.getvalue()


def play(samples: Pcm) -> None:
    with closing(Speakers()) as speakers:
        for start in range(0, len(samples), SAMPLE_RATE // 4):
            speakers.play(samples[start : start + SAMPLE_RATE // 4].tobytes())
        speakers.finish()
