"""The computer's loudspeakers."""

import os
import queue
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

from skywave._records.programme import SAMPLE_RATE
from skywave.errors import SkywaveError

_BUFFER_MS = 200


def _open_device() -> Any:
    """None if there is none. miniaudio would otherwise fall back to a device that plays nothing."""
    import miniaudio

    backends = [backend for backend in miniaudio.Backend if backend.name not in ("NULL", "CUSTOM")]
    standard_error = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)  # ALSA prints pages of complaints when there is no sound card.
        return miniaudio.PlaybackDevice(
            nchannels=1, sample_rate=SAMPLE_RATE, buffersize_msec=_BUFFER_MS, backends=backends
        )
    except miniaudio.MiniaudioError:
        return None
    finally:
        os.dup2(standard_error, 2)
        os.close(standard_error)


def speakers_available() -> bool:
    device = _open_device()
    if device:
        device.close()
    return device is not None


class Speakers:
    def __init__(self, device: Any = None) -> None:
        self._device = device or _open_device()
        if self._device is None:
            raise SkywaveError(
                "This computer has no loudspeakers that Skywave can open.",
                "Record the radio instead: skywave listen --out radio.wav",
            )
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=4)
        feed = self._feed()
        next(feed)
        self._device.start(feed)

    def play(self, pcm: bytes) -> None:
        """Waits for room, which holds the simulator to real time."""
        try:
            self._chunks.put(pcm, timeout=10)
        except queue.Full:
            raise SkywaveError(
                "The loudspeakers stopped playing.", "Check that they are connected."
            ) from None

    def finish(self) -> None:
        deadline = time.monotonic() + 3
        while not self._chunks.empty() and time.monotonic() < deadline:
            time.sleep(0.05)
        time.sleep(3 * _BUFFER_MS / 1000)

    def close(self) -> None:
        self._device.close()

    def _feed(self) -> Generator[bytes, int, None]:
        waiting = b""
        size = 2 * (yield b"")
        while True:
            while len(waiting) < size and not self._chunks.empty():
                waiting += self._chunks.get()
            chunk, waiting = waiting[:size].ljust(size, b"\0"), waiting[size:]
            size = 2 * (yield chunk)
