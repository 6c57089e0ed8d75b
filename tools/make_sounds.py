"""Remakes the clips that the radio keeps on internal flash: python -m tools.make_sounds

The voice is Piper's en_US-ljspeech-medium, trained on the public-domain LJ Speech data set.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from piper import PiperVoice

import _skyradio
from skywave._audio.codec import encode
from skywave._records.programme import SAMPLE_RATE
from skywave._support.hub import hub_file

SOUNDS = Path(_skyradio.__file__).parent / "sounds"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# Each second costs 16 kB of flash, and four seconds of mpremote.
NOTICES = {
    "nocard": "Please insert a card.",
    "empty": "The card is empty.",
    "format": "The card needs formatting.",
    "newer": "Please update the firmware.",
}
Sound = NDArray[np.float64]


def resampled(sound: Sound, rate: int) -> Sound:
    size = len(sound) * SAMPLE_RATE // rate
    return np.fft.irfft(np.fft.rfft(sound), size)


def tone(hz: float, seconds: float) -> Sound:
    return eased(np.sin(2 * np.pi * hz * np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE))


def static(seconds: float) -> Sound:
    """Hiss, and the whistle of a station sliding past."""
    time = np.arange(seconds * SAMPLE_RATE) / SAMPLE_RATE
    hiss = np.convolve(np.random.default_rng(1).normal(size=len(time)), np.hanning(9), "same")
    return eased(hiss + np.sin(2 * np.pi * 9000 * (time - seconds / 2) ** 2 / 2))


def eased(sound: Sound) -> Sound:
    place = np.arange(len(sound))
    return sound * np.minimum(1, np.minimum(place, place[::-1]) / (0.02 * SAMPLE_RATE))


def save(name: str, sound: Sound, peak: float) -> None:
    SOUNDS.mkdir(exist_ok=True)
    size = (SOUNDS / f"{name}.wav").write_bytes(
        encode((sound * (peak * 32767 / abs(sound).max())).astype(np.int16))
    )
    print(f"{name}.wav: {size:,} bytes")


def main() -> None:
    voice = PiperVoice.load(
        hub_file("rhasspy/piper-voices", VOICE), hub_file("rhasspy/piper-voices", f"{VOICE}.json")
    )
    for name, words in NOTICES.items():
        speech = np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(words)])
        save(name, eased(resampled(speech.astype(float), voice.config.sample_rate)), 0.7)
    save("static", static(0.45), 0.35)
    # Exchanging neighbouring samples hardly changes the low tone, but gives the high one a loud twin.
    save("tone", np.concatenate([tone(440, 0.4), tone(5000, 0.4)]), 0.25)


if __name__ == "__main__":
    main()
