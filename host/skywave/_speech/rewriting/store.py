"""Each Piper voice is rewritten and checked once, and kept in the cache folder."""

import hashlib
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime as ort
from filelock import FileLock
from numpy.typing import NDArray

from skywave._speech.runtime import open_session
from skywave._speech.shelf import Shelf
from skywave._support.home import cache_folder

EDITION = 1
"""Raise it when the rewriting changes."""
MAX_BYTES = 1_500_000_000
# The rewritten voice may differ by this share of the sound's power, which is 80 dB down.
_TOLERANCE = 1e-8
_AS_IT_IS = b""


def fastest_session(model: Path) -> ort.InferenceSession:
    """Of the voice as it is, if it cannot be rewritten or the result cannot be kept."""
    with suppress(OSError):
        shelf = Shelf(cache_folder() / "voices", MAX_BYTES)
        with model.open("rb") as file:
            name = f"{hashlib.file_digest(file, 'sha256').hexdigest()[:32]}-{ort.__version__}-{EDITION}.onnx"
        if session := _kept(shelf, name, model):
            return session
        shelf.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(shelf.folder.with_suffix(".lock")):
            return _kept(shelf, name, model) or _made(shelf, name, model)
    return open_session(model)


def _kept(shelf: Shelf, name: str, model: Path) -> ort.InferenceSession | None:
    if not (path := shelf.find(name)):
        return None
    if not path.stat().st_size:
        return open_session(model)
    try:
        return open_session(path)
    except Exception:  # It is damaged. onnxruntime's errors share no base class.
        return None


def _made(shelf: Shelf, name: str, model: Path) -> ort.InferenceSession:
    import onnx

    from skywave._speech.rewriting.voice import rewritten

    with tempfile.TemporaryDirectory(prefix="skywave-voice-") as scratch:
        try:
            plain = open_session(model, simplified_to=Path(scratch, "voice.onnx"))
            data = rewritten(onnx.load(Path(scratch, "voice.onnx"))).SerializeToString()
            session = open_session(data)
            is_good = is_better(session, plain)
        except (OSError, MemoryError):
            return open_session(model)
        except Exception:  # An owner's own model can hold anything.
            is_good = False
    if not is_good:
        session, data = open_session(model), _AS_IT_IS
    shelf.keep(name, data)
    return session


def is_better(rewritten: ort.InferenceSession, plain: ort.InferenceSession) -> bool:
    """It must give the same samples. It may be slower, on a processor that has no blocked convolutions."""
    (expected, plain_seconds), (samples, seconds) = trial(plain), trial(rewritten)
    is_same = samples.shape == expected.shape
    is_same = is_same and np.square(samples - expected).sum() <= _TOLERANCE * np.square(expected).sum()
    return bool(is_same) and (seconds < plain_seconds or trial(rewritten)[1] < 1.1 * trial(plain)[1])


def trial(session: ort.InferenceSession, phonemes: int = 61) -> tuple[NDArray[np.float32], float]:
    """The samples of some nonsense, spoken with no chance in it, and the processor's time."""
    ids = np.zeros((1, phonemes), np.int64)
    ids[0, ::2] = 14 + np.arange(len(ids[0, ::2])) * 7 % 24
    inputs = {
        "input": ids,
        "input_lengths": np.array([phonemes], np.int64),
        "scales": np.array([0, 1, 0], np.float32),
        "sid": np.array([0], np.int64),
    }
    start = time.thread_time()
    samples = session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0]
    return samples, time.thread_time() - start
