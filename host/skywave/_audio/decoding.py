"""Reading audio files of any common kind."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from skywave._audio.filters import Samples
from skywave._audio.phase import PhaseMender
from skywave._records.programme import SAMPLE_RATE
from skywave._support.files import decode_text

AUDIO_SUFFIXES = frozenset({
    ".mp3", ".flac", ".m4a", ".m4b", ".aac", ".ogg", ".oga", ".opus",
    ".wav", ".aif", ".aiff", ".wma", ".ape", ".wv",
})  # fmt: skip
MAX_MINUTES = 75

# FFmpeg also reads playlists, which would let a file lead it to other files and to the network.
_FORMATS = "mp3,flac,mov,aac,ogg,wav,w64,aiff,asf,matroska,ape,wv"


class UnreadableAudioError(Exception):
    """Its message completes "The file ..."."""


@dataclass(frozen=True)
class Recording:
    samples: Samples
    was_out_of_phase: bool = False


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


@contextmanager
def audio_file(path: Path) -> Iterator[BinaryIO]:
    if not path.is_file():
        raise UnreadableAudioError("is a broken link, or not a file")
    try:
        file = path.open("rb")
    except OSError as error:
        raise UnreadableAudioError(f"cannot be opened ({error.strerror})") from None
    with file:
        yield file


def read_tags(file: BinaryIO) -> dict[str, str]:
    """By lower-case name."""
    with _opened(file) as (container, stream):
        return {
            name.lower(): _tag_text(value) for name, value in (stream.metadata | container.metadata).items()
        }


def read_audio(file: BinaryIO) -> Recording:
    (whole,) = read_parts(file, [0])
    return whole


def read_parts(file: BinaryIO, starts: Sequence[float]) -> Iterator[Recording]:
    """From each start, in seconds, to the next. Only one is held at a time, so an album can be long."""
    edges, phase = [round(start * SAMPLE_RATE) for start in starts], PhaseMender()
    pieces: list[Samples] = []
    position, part, turned = 0, -1, 0
    with _opened(file) as (container, stream):
        _check_length((container.duration or 0) / av.time_base - starts[-1])
        for piece in _to_mono(phase.mended(_frames(container, stream))):
            turned += len(piece) * phase.is_turning
            while part + 1 < len(edges) and (cut := edges[part + 1] - position) < len(piece):
                if part >= 0:
                    pieces.append(piece[:cut])
                    yield _joined(pieces, turned)
                    turned = 0
                pieces, piece, position, part = [], piece[cut:], position + cut, part + 1
            position += len(piece)
            if part >= 0:
                pieces.append(piece)
                _check_length((position - edges[part]) / SAMPLE_RATE)
    if not pieces:
        raise UnreadableAudioError("is damaged or empty")
    yield _joined(pieces, turned)


@contextmanager
def _opened(file: BinaryIO) -> Iterator[tuple[av.container.InputContainer, av.AudioStream]]:
    try:
        file.seek(0)
        with av.open(
            _Forgiving(file),
            "r",
            container_options={"format_whitelist": _FORMATS},
            metadata_errors="surrogateescape",
        ) as container:
            if not container.streams.audio:
                raise UnreadableAudioError("holds no audio")
            yield container, container.streams.audio[0]
    except (av.FFmpegError, ValueError, OSError) as error:
        raise UnreadableAudioError("is damaged, copy-protected or not audio") from error


def _joined(pieces: list[Samples], turned: int) -> Recording:
    samples = np.nan_to_num(np.concatenate(pieces), copy=False, posinf=0, neginf=0)
    pieces.clear()  # Or the caller would master the song with a second copy of it in memory.
    return Recording(samples, was_out_of_phase=2 * turned > len(samples))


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
    # Joined files can change their rate or channels halfway.
    for _, alike in groupby(frames, lambda frame: (frame.sample_rate, frame.layout.name, frame.format.name)):
        resampler = av.AudioResampler("fltp", "mono", SAMPLE_RATE, frame_size=SAMPLE_RATE)
        for frame in alike:
            frame.pts = None
            yield from map(_samples_of, resampler.resample(frame))
        yield from map(_samples_of, resampler.resample(None))


def _samples_of(frame: av.AudioFrame) -> Samples:
    return np.asarray(frame.to_ndarray()[0], np.float32)


def _tag_text(value: str) -> str:
    """Tags in WAV and old MP3 files are often Windows-1252."""
    return decode_text(value.encode("utf-8", "surrogateescape"))
