"""The clip file: mono IMA-ADPCM WAV with a one-block header and whole blocks."""

import hashlib
import io
import struct
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from skywave._records.programme import BLOCK_BYTES, BLOCK_SAMPLES, SAMPLE_RATE, Clip, clip_path
from skywave._support.files import write_atomically

Pcm = NDArray[np.int16]

_CODEC = "adpcm_ima_wav"
_WAVE_FORMAT_IMA_ADPCM = 0x11


def blocks_for(samples: int) -> int:
    return -(-samples // BLOCK_SAMPLES)


def encode(samples: Pcm) -> bytes:
    """A whole clip file. The last block is filled up with silence."""
    blocks = max(1, blocks_for(len(samples)))
    padded = np.zeros((1, blocks * BLOCK_SAMPLES), np.int16)
    padded[0, : len(samples)] = samples
    encoder = av.AudioCodecContext.create(_CODEC, "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.format = SAMPLE_RATE, "mono", "s16p"
    encoder.options = {"block_size": str(BLOCK_BYTES)}
    frame = av.AudioFrame.from_ndarray(padded, format="s16p", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    packets = [*encoder.encode(frame), *encoder.encode(None)]
    return _header(blocks) + b"".join(map(bytes, packets))


def decode(clip_file: bytes | BinaryIO, first_block: int = 0, blocks: int | None = None) -> Pcm:
    """The samples of a clip file, or of some of its blocks."""
    file = io.BytesIO(clip_file) if isinstance(clip_file, bytes) else clip_file
    file.seek((1 + first_block) * BLOCK_BYTES)
    body = file.read(-1 if blocks is None else blocks * BLOCK_BYTES)
    return _decode_blocks(np.frombuffer(body, np.uint8).reshape(-1, BLOCK_BYTES))


def store_clip(folder: Path, samples: Pcm) -> Clip:
    """Encode the samples and keep the file in a clip folder, under the hash of its bytes."""
    return store_clip_file(folder, encode(samples))


def store_clip_file(folder: Path, clip_file: bytes) -> Clip:
    clip = Clip(digest=hashlib.sha256(clip_file).hexdigest(), blocks=len(clip_file) // BLOCK_BYTES - 1)
    if not is_sound(folder, clip):
        write_atomically(clip_path(folder, clip), clip_file)
    return clip


def is_stored(folder: Path, clip: Clip) -> bool:
    try:
        return clip_path(folder, clip).stat().st_size == (1 + clip.blocks) * BLOCK_BYTES
    except OSError:
        return False


def is_sound(folder: Path, clip: Clip) -> bool:
    """Reads the whole file, where `is_stored` looks only at its size."""
    try:
        return hashlib.sha256(clip_path(folder, clip).read_bytes()).hexdigest() == clip.digest
    except OSError:
        return False


def read_clip(folder: Path, clip: Clip, first_block: int = 0, blocks: int | None = None) -> Pcm:
    with clip_path(folder, clip).open("rb") as file:
        return decode(file, first_block, blocks)


def _header(blocks: int) -> bytes:
    size = blocks * BLOCK_BYTES
    bytes_per_second = SAMPLE_RATE * BLOCK_BYTES // BLOCK_SAMPLES
    head = struct.pack("<4sI4s", b"RIFF", BLOCK_BYTES + size - 8, b"WAVE")
    head += struct.pack("<4sIHHI", b"fmt ", 20, _WAVE_FORMAT_IMA_ADPCM, 1, SAMPLE_RATE)
    head += struct.pack("<IHHHH", bytes_per_second, BLOCK_BYTES, 4, 2, BLOCK_SAMPLES)
    head += struct.pack("<4sII", b"fact", 4, blocks * BLOCK_SAMPLES)
    filler = BLOCK_BYTES - len(head) - 16
    return head + struct.pack(f"<4sI{filler}x4sI", b"JUNK", filler, b"data", size)


_STEPS = np.array([
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88,
    97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658,
    724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660,
    4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818,
    18500, 20350, 22385, 24623, 27086, 29794, 32767,
])[:, None]  # fmt: skip
_CODES = np.arange(16)
_SIZES = (_STEPS >> 3) + sum((_CODES >> bit & 1) * (_STEPS >> 2 - bit) for bit in range(3))
# Both are looked up by step index * 16 + code.
_DIFFERENCES = np.where(_CODES & 8, -_SIZES, _SIZES).astype(np.int32).ravel()
_NEXT_ROWS = 16 * np.clip(np.arange(89)[:, None] + np.tile([-1, -1, -1, -1, 2, 4, 6, 8], 2), 0, 88).ravel()


def _decode_blocks(blocks: NDArray[np.uint8]) -> Pcm:
    """All blocks side by side, rounding as the IMA reference and the radio do. FFmpeg's versions differ."""
    codes = np.empty((BLOCK_SAMPLES - 1, len(blocks)), np.uint8)
    codes[0::2], codes[1::2] = blocks[:, 4:].T & 15, blocks[:, 4:].T >> 4
    value = blocks[:, :2].copy().view("<i2")[:, 0].astype(np.int32)
    row = 16 * np.minimum(blocks[:, 2], 88).astype(np.intp)
    samples = np.empty((BLOCK_SAMPLES, len(blocks)), np.int16)
    samples[0] = value
    for position, code in enumerate(codes, 1):
        entry = row + code
        value = np.minimum(np.maximum(value + _DIFFERENCES[entry], -32768), 32767)
        samples[position] = value
        row = _NEXT_ROWS[entry]
    return samples.T.ravel()
