"""The work that a worker does: takes and recordings in, finished sound out."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from skywave._audio.codec import Pcm, blocks_for, read_clip, store_clip
from skywave._audio.decoding import Recording, UnreadableAudioError, audio_file, read_audio
from skywave._audio.filters import Samples, ramp, silence
from skywave._audio.mastering import limit, master, to_pcm
from skywave._records.programme import BLOCK_SAMPLES, SAMPLE_RATE, Clip
from skywave._records.voice import Colour
from skywave._speech.engine import Take

DUCKED_GAIN = 0.15
_BREATH_BEFORE_SECONDS = 0.15
_BREATH_AFTER_SECONDS = 0.3
_SWELL_SECONDS = 0.6


@dataclass(frozen=True)
class Utterance:
    take: Take
    colour: Colour


@dataclass(frozen=True)
class Opening:
    """The start of a song, to go under the end of its introduction."""

    song: Clip
    seconds: float
    first_block: int = 0

    @property
    def key(self) -> tuple[object, ...]:
        return self.song.digest, self.seconds, *filter(None, [self.first_block])

    def blocks_under(self, speech_blocks: int) -> int:
        return min(
            blocks_for(round(self.seconds * SAMPLE_RATE)), speech_blocks * 2 // 3, self.song.blocks // 4
        )


def join_utterances(utterances: list[Utterance]) -> Pcm:
    return to_pcm(_joined(utterances))


def store_speech(folder: Path, utterances: list[Utterance], opening: Opening | None) -> Clip:
    speech = _joined(utterances)
    return store_clip(folder, to_pcm(_over_opening(speech, opening, folder) if opening else speech))


def master_recording(recording: Recording) -> Pcm:
    """A song, jingle or drama, ready to air."""
    if len(mastered := master(recording.samples)) < SAMPLE_RATE // 4:
        raise UnreadableAudioError("holds next to no sound")
    return to_pcm(mastered)


def store_file(folder: Path, path: Path) -> Clip:
    with audio_file(path) as file:
        return store_clip(folder, master_recording(read_audio(file)))


def _joined(utterances: list[Utterance]) -> Samples:
    """Each utterance is levelled by itself, since voices differ."""
    pieces = [silence(_BREATH_BEFORE_SECONDS)]
    for utterance in utterances:
        if len(speech := master(*utterance.take.render(), utterance.colour)):
            pieces += [speech, silence(_BREATH_AFTER_SECONDS)]
    return np.concatenate(pieces)


def _over_opening(speech: Samples, opening: Opening, folder: Path) -> Samples:
    """The song swells after the last word, and is at full level where its own clip takes over."""
    blocks = blocks_for(len(speech) + round((_SWELL_SECONDS - _BREATH_AFTER_SECONDS) * SAMPLE_RATE))
    mixed = np.pad(speech, (0, blocks * BLOCK_SAMPLES - len(speech)))
    under = read_clip(folder, opening.song, opening.first_block, opening.blocks_under(blocks))
    song = under.astype(np.float32) / 32767
    swell = min(len(song), round(_SWELL_SECONDS * SAMPLE_RATE))
    mixed[len(mixed) - len(song) : len(mixed) - swell] += song[: len(song) - swell] * DUCKED_GAIN
    mixed = limit(mixed)
    mixed[len(mixed) - swell :] += song[len(song) - swell :] * ramp(DUCKED_GAIN, 1, swell)
    return np.clip(mixed, -1, 1)
