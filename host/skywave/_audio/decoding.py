"""Reading audio files of any common kind."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import av
import numpy as np

from skywave._audio.filters import Samples
from skywave._records.programme import SAMPLE_RATE
from skywave._support.files import decode_text

AUDIO_SUFFIXES = frozenset(
    {".mp3", ".flac", ".m4a", ".m4b", ".aac", ".ogg", ".oga", ".opus", ".wav", ".aif", ".aiff", ".wma"}
)
MAX_MINUTES = 75

# FFmpeg also reads playlists, which would let a file lead it to other files and to the network.
_FORMATS = "mp3,flac,mov,aac,ogg,wav,w64,aiff,asf,matroska"


class UnreadableAudioError(Exception):
    """Its message completes "The file ..."."""


@dataclass(frozen=True)
class Recording:
    samples: Samples
    tags: dict[str, str]
    """By lower-case name."""


class _Forgiving:
    """FFmpeg may seek to before the start of a stub of a file. PyAV prints a traceback if that raises."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.name, self.read, self.tell = getattr(file, "name", ""), file.read, file.tell

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError):
            return -1


def read_audio(file: BinaryIO) -> Recording:
    try:
        with av.open(
            _Forgiving(file),
            "r",
            container_options={"format_whitelist": _FORMATS},
            metadata_errors="surrogateescape",
        ) as container:
            if not container.streams.audio:
                raise UnreadableAudioError("holds no audio")
            stream = container.streams.audio[0]
            _check_length((container.duration or 0) / av.time_base)
            tags = {**stream.metadata, **container.metadata}
            pieces, length = [], 0
            for piece in _to_mono(_frames(container, stream)):
                pieces.append(piece)
                length += len(piece)
                _check_length(length / SAMPLE_RATE)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise UnreadableAudioError("is damaged, copy-protected or not audio") from error
    if not pieces:
        raise UnreadableAudioError("is damaged or empty")
    samples = np.nan_to_num(np.concatenate(pieces), copy=False, posinf=0, neginf=0)
    return Recording(samples, {name.lower(): _tag_text(value) for name, value in tags.items()})


def _check_length(seconds: float) -> None:
    if seconds > MAX_MINUTES * 60:
        raise UnreadableAudioError(f"is longer than {MAX_MINUTES} minutes")


def _frames(container: av.container.InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """Old rips often have a bad frame or a cut-off end, which players pass over too."""
    good = bad = 0
    try:
        for packet in container.demux(stream):
            try:
                yield from packet.decode()
                good += 1
            except av.FFmpegError:
                bad += 1
    except av.FFmpegError:
        bad += 1
    if bad > 2 + good // 10:
        raise UnreadableAudioError("is damaged")


def _to_mono(frames: Iterator[av.AudioFrame]) -> Iterator[Samples]:
    resampler, shape = av.AudioResampler(), None
    for frame in frames:
        # Joined files can change their rate or channels halfway.
        if shape != (shape := (frame.sample_rate, frame.layout.name, frame.format.name)):
            resampler = av.AudioResampler("fltp", "mono", SAMPLE_RATE, frame_size=SAMPLE_RATE)
        frame.pts = None
        yield from (_samples_of(mono) for mono in resampler.resample(frame))
    if shape:
        yield from (_samples_of(mono) for mono in resampler.resample(None))


def _samples_of(frame: av.AudioFrame) -> Samples:
    return np.asarray(frame.to_ndarray()[0], np.float32)


def _tag_text(value: str) -> str:
    """Tags in WAV and old MP3 files are often Windows-1252."""
    return " ".join(decode_text(value.encode("utf-8", "surrogateescape")).split())
