"""Kokoro: one larger model with many voices, which runs on this computer."""

import asyncio
import json
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from skywave._records.voice import Voice
from skywave._speech.engine import Facilities, Samples
from skywave._speech.local import LocalEngine, LocalTake, Speaker
from skywave._speech.phrasing import pieces_of
from skywave._support.files import stamp
from skywave._support.hub import hub_file
from skywave._support.suggest import suggest
from skywave._support.tasks import in_background
from skywave.errors import InputError, SkywaveError

if TYPE_CHECKING:
    from piper.phonemize_espeak import EspeakPhonemizer

REPOSITORY = "onnx-community/Kokoro-82M-v1.0-ONNX"
MODELS = {"full": "onnx/model.onnx", "small": "onnx/model_quantized.onnx"}
RATE = 24_000
# The first letter is the speaker's language, and the second is f or m.
_SPEAKERS = {
    "af": "alloy aoede bella heart jessica kore nicole nova river sarah sky",
    "am": "adam echo eric fenrir liam michael onyx puck santa",
    "bf": "alice emma isabella lily", "bm": "daniel fable george lewis",
    "ef": "dora", "em": "alex santa", "ff": "siwis", "hf": "alpha beta", "hm": "omega psi",
    "if": "sara", "im": "nicola", "jf": "alpha gongitsune nezumi tebukuro", "jm": "kumo",
    "pf": "dora", "pm": "alex santa", "zf": "xiaobei xiaoni xiaoxiao xiaoyi",
    "zm": "yunjian yunxi yunxia yunyang",
}  # fmt: skip
NAMES = tuple(f"{kind}_{name}" for kind, names in _SPEAKERS.items() for name in names.split())

# A voice is a row of numbers for each length of sentence, in phonemes.
_LENGTHS, _STYLE_SIZE = 510, 256
# It hurries near its limit, and its memory grows with a sentence's length.
_MOST_PHONEMES = 250
# The model was taught with one letter for each of these sounds.
_SOUNDS = {
    "eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "dʒ": "ʤ", "tʃ": "ʧ", "ɚɹ": "əɹ", "ɚ": "əɹ",
    "r": "ɹ", "x": "k", "ɬ": "l", "ʲ": "", "n\u0329": "ᵊn",
}  # fmt: skip
_AMERICAN = _SOUNDS | {"oʊ": "O", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "oː": "ɔ", "ː": "", "ɾ": "T", "ʔ": "t"}
_BRITISH = _SOUNDS | {"əʊ": "Q", "eə": "ɛː", "iə": "ɪə"}


class KokoroEngine(LocalEngine):
    label = "Kokoro (offline, finer and slower)"
    hint = f"For `--voice kokoro`. A name from huggingface.co/{REPOSITORY}, or a .bin file."
    voices = ("af_heart", "am_michael", "bf_emma", "bm_george")
    announcer = "am_fenrir"
    cast = (
        *("af_heart", "am_michael", "af_bella", "am_puck", "bf_emma", "bm_george", "af_sarah", "bm_fable"),
        *("af_aoede", "am_fenrir", "af_kore", "bm_lewis", "bf_isabella", "am_onyx", "af_nova", "bm_daniel"),
        *("af_alloy", "am_echo", "af_sky", "am_eric", "bf_alice", "am_liam", "bf_lily", "am_santa"),
    )
    callers_of_a_pitch = 12
    in_place_of: ClassVar = {
        "en_us-kristin-medium": "af_heart",
        "en_us-ljspeech-medium": "af_bella",
        "en_us-john-medium": "am_michael",
        "en_us-bryce-medium": "am_puck",
        "en_us-norman-medium": "am_fenrir",
        "en_gb-cori-high": "bf_emma",
    }
    speed = 1

    def __init__(self, facilities: Facilities) -> None:
        super().__init__(facilities)
        self._size = facilities.service.kokoro_model
        self._files: dict[str, tuple[Path, Path, Path]] = {}
        self._fetching = asyncio.Lock()

    @property
    def timed_as(self) -> str:
        return f"{self.name}-{self._size}"

    def identity(self, voice: Voice) -> str:
        name = self.voice_name(voice)
        return f"{self._size} {stamp(self._own_file(name)) if _is_file(name) else name.lower()}"

    async def phonemes(self, text: str, voice: Voice) -> list[str]:
        is_british = _is_british(self.voice_name(voice))
        return [part for piece in pieces_of(text) for part in _phonemes(piece, is_british)]

    def own_voices(self) -> list[str]:
        with suppress(InputError):  # A link out of the station folder.
            files = sorted(self._facilities.station_file("voices").glob("*.bin"))
            return [f"voices/{path.name}" for path in files if path.stem not in NAMES]
        return []

    async def download(self, voice: Voice) -> None:
        name = self.voice_name(voice)
        async with self._fetching:
            if name not in self._files:
                self._files[name] = await in_background(lambda: self._fetch(name))

    async def take(self, text: str, voice: Voice) -> LocalTake:
        await self.download(voice)
        name = self.voice_name(voice)
        return LocalTake(
            KokoroSpeaker(voice.pace, *self._files[name], _is_british(name)), text, self.timed_as
        )

    def _fetch(self, name: str) -> tuple[Path, Path, Path]:
        """The voice first, so that a wrong name is found before the long download."""
        styles = self._own_file(name) if _is_file(name) else self._named_file(name.lower())
        if styles.stat().st_size != _LENGTHS * _STYLE_SIZE * 4:
            raise InputError(
                f"{styles} is not a Kokoro voice.", "Delete it and fetch it again, or choose another."
            )
        alphabet = hub_file(REPOSITORY, "tokenizer.json")
        return hub_file(REPOSITORY, MODELS[self._size], self._facilities.reporter), alphabet, styles

    def _own_file(self, name: str) -> Path:
        if not (path := self._facilities.station_file(name)).is_file():
            raise InputError(f"The Kokoro voice file {path} is missing.", "Put it in the station folder.")
        return path

    def _named_file(self, name: str) -> Path:
        if name not in NAMES:
            raise InputError(f'"{name}" is not the name of a Kokoro voice.', suggest(name, NAMES))
        if (path := self._facilities.station_file(f"voices/{name}.bin")).is_file():
            return path
        try:
            return hub_file(REPOSITORY, f"voices/{name}.bin")
        except SkywaveError as error:
            fix = f"{error.fix} Or put {name}.bin in the station's voices folder."
            raise SkywaveError(error.cause, fix) from error


def _is_file(name: str) -> bool:
    return name.lower().endswith(".bin")


def _is_british(name: str) -> bool:
    return Path(name).name.lower().startswith(("bf_", "bm_"))


@dataclass(frozen=True)
class KokoroSpeaker(Speaker):
    model: Path
    alphabet: Path
    styles: Path
    is_british: bool

    def load(self) -> int:
        _load(self.model, self.alphabet)
        return RATE

    def say(self, sentence: str) -> list[Samples]:
        import numpy as np

        session, alphabet = _load(self.model, self.alphabet)
        styles = np.fromfile(self.styles, "<f4").reshape(_LENGTHS, 1, _STYLE_SIZE)
        parts = []
        for phonemes in _phonemes(sentence, self.is_british):
            if ids := [alphabet[sound] for sound in phonemes if sound in alphabet]:
                inputs = {
                    "input_ids": np.array([[0, *ids, 0]], np.int64),
                    "style": styles[len(ids) - 1],
                    "speed": np.array([self.pace], np.float32),
                }
                parts.append(_trimmed(session.run(None, inputs)[0].ravel()))
        return parts


def _trimmed(samples: Samples) -> Samples:
    """It leaves most of a second around each sentence."""
    sounding = (abs(samples) > abs(samples).max() / 100).nonzero()[0]
    return samples[max(0, sounding[0] - RATE // 20) : sounding[-1] + RATE // 8] if len(sounding) else samples


def _phonemes(sentence: str, is_british: bool) -> list[str]:
    """Every voice reads English. One from another language does so with its accent."""
    sounds = _BRITISH if is_british else _AMERICAN
    pattern = "|".join(sorted(sounds, key=len, reverse=True))
    found = _phonemiser().phonemize("en" if is_british else "en-us", sentence)
    respelled = (re.sub(pattern, lambda sound: sounds[sound[0]], "".join(each)) for each in found)
    return [part for each in respelled for part in _divided(each.strip())]


def _divided(phonemes: str) -> list[str]:
    """At the pause nearest the middle, if it is too long."""
    if len(phonemes) <= _MOST_PHONEMES:
        return [phonemes] if phonemes else []
    if not (pauses := [pause.end() for pause in re.finditer("[,;:] ", phonemes)]):
        return textwrap.wrap(phonemes, _MOST_PHONEMES)
    cut = min(pauses, key=lambda place: abs(2 * place - len(phonemes)))
    return _divided(phonemes[:cut].strip()) + _divided(phonemes[cut:])


@cache
def _phonemiser() -> "EspeakPhonemizer":
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


@lru_cache(maxsize=1)
def _load(model: Path, alphabet: Path) -> tuple[Any, dict[str, int]]:
    from skywave._speech.runtime import open_session

    try:
        return open_session(model), json.loads(alphabet.read_bytes())["model"]["vocab"]
    except Exception as error:  # onnxruntime's errors share no base class.
        raise SkywaveError(
            f"Kokoro's model does not load ({type(error).__name__}).",
            f"Delete {alphabet.parents[2]}, and it will be fetched again.",
        ) from None
