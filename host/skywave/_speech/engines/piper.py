"""Piper: neural voices that run on this computer."""

import asyncio
import json
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from skywave._records.voice import Voice
from skywave._speech.engine import Facilities, Samples
from skywave._speech.local import LocalEngine, LocalTake, Speaker
from skywave._speech.phrasing import pieces_of
from skywave._support.files import stamp
from skywave._support.home import cache_folder
from skywave._support.hub import hub_file
from skywave._support.progress import SILENT, Reporter
from skywave._support.tasks import in_background
from skywave.errors import InputError

if TYPE_CHECKING:
    from piper import PiperConfig, PiperVoice

VOICES_REPOSITORY = "rhasspy/piper-voices"

_HUB_NAME = re.compile(r"([a-z]{2,3})[_-]([a-z]{2})-(\w+)-(x_low|low|medium|high)", re.IGNORECASE)


def voice_files(
    name: str, station_file: Callable[[str], Path] = Path, reporter: Reporter = SILENT
) -> tuple[Path, Path]:
    """A voice's model and its settings, downloaded if need be."""
    if _is_file(name):
        model, config = station_file(name), station_file(f"{name}.json")
        for path in (model, config):
            if not path.is_file():
                raise InputError(
                    f"The Piper voice file {path} is missing.",
                    "Put both the .onnx file and its .onnx.json file in the station folder.",
                )
        return model, config
    if not (match := _HUB_NAME.fullmatch(name)):
        raise InputError(
            f'"{name}" is not the name of a Piper voice.',
            'Use a name such as "en_US-john-medium", or the path of an .onnx file in the station folder.',
        )
    language, speaker, quality = match[1].lower(), match[3].lower(), match[4].lower()
    locale = f"{language}_{match[2].upper()}"
    stem = f"{language}/{locale}/{speaker}/{quality}/{locale}-{speaker}-{quality}"
    config = hub_file(VOICES_REPOSITORY, f"{stem}.onnx.json")
    return hub_file(VOICES_REPOSITORY, f"{stem}.onnx", reporter), config


def _is_file(name: str) -> bool:
    return name.lower().endswith(".onnx")


class PiperEngine(LocalEngine):
    label = "Piper (offline)"
    hint = f"A name from huggingface.co/{VOICES_REPOSITORY}, or an .onnx file in the station folder."
    voices = ("en_US-ljspeech-medium", "en_US-john-medium", "en_US-kristin-medium", "en_US-norman-medium")
    announcer = "en_US-norman-medium"
    cast = (
        "en_US-kristin-medium",
        "en_US-john-medium",
        "en_US-ljspeech-medium",
        "en_US-bryce-medium",
        "en_GB-cori-high",
    )
    speed = 15

    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._station_file = facilities.station_file
        self._files: dict[str, tuple[Path, Path]] = {}
        self._fetching = asyncio.Lock()

    def identity(self, voice: Voice) -> str:
        name = self.voice_name(voice)
        return stamp(voice_files(name, self._station_file)[0]) if _is_file(name) else name.lower()

    def speaks_english(self, voice: Voice) -> bool:
        name = self.voice_name(voice)
        if not _is_file(name):
            return name.lower().startswith("en")
        return _config(voice_files(name, self._station_file)[1]).espeak_voice.startswith("en")

    async def phonemes(self, text: str, voice: Voice) -> list[str]:
        from piper import PiperVoice

        await self.download(voice)
        config = _config(self._files[self.voice_name(voice)][1])
        reader = PiperVoice(session=None, config=config, download_dir=cache_folder())
        return ["".join(sentence) for piece in pieces_of(text) for sentence in reader.phonemize(piece)]

    def own_voices(self) -> list[str]:
        root = self._station_file(".")
        models = list(root.glob("*.onnx"))
        with suppress(InputError):  # A link out of the station folder.
            models += self._station_file("voices").glob("**/*.onnx")
        return [path.relative_to(root).as_posix() for path in sorted(models)]

    async def download(self, voice: Voice) -> None:
        name, reporter = self.voice_name(voice), self._facilities.reporter
        async with self._fetching:
            if name not in self._files:
                self._files[name] = await in_background(
                    lambda: voice_files(name, self._station_file, reporter)
                )

    async def take(self, text: str, voice: Voice) -> LocalTake:
        await self.download(voice)
        return LocalTake(PiperSpeaker(voice.pace, *self._files[self.voice_name(voice)]), text, self.timed_as)


@dataclass(frozen=True)
class PiperSpeaker(Speaker):
    model: Path
    config: Path

    def load(self) -> int:
        return _load(self.model, self.config).config.sample_rate

    def say(self, sentence: str) -> list[Samples]:
        from piper import SynthesisConfig

        voice = _load(self.model, self.config)
        settings = SynthesisConfig(length_scale=voice.config.length_scale / self.pace, normalize_audio=False)
        return [chunk.audio_float_array for chunk in voice.synthesize(sentence, settings)]


@lru_cache(maxsize=8)
def _load(model: Path, config: Path) -> "PiperVoice":
    from piper import PiperVoice

    from skywave._speech.rewriting.store import fastest_session

    logging.getLogger("piper").setLevel(logging.ERROR)
    settings = _config(config)
    try:
        return PiperVoice(session=fastest_session(model), config=settings, download_dir=cache_folder())
    except Exception as error:  # onnxruntime's errors share no base class.
        raise _not_a_voice(model, error) from None


def _config(path: Path) -> "PiperConfig":
    from piper import PiperConfig

    try:
        return PiperConfig.from_dict(json.loads(path.read_bytes()))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _not_a_voice(path.with_suffix(""), error) from None


def _not_a_voice(model: Path, error: Exception) -> InputError:
    return InputError(
        f"{model} and its .json file are not a working Piper voice ({type(error).__name__}).",
        "Delete both and fetch them again, or choose another voice.",
    )
