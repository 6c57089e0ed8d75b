"""One channel's encoder. It runs while anyone listens, and they all get the same bytes."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple, Protocol

import av

from skywave._radio.lineup import Play
from skywave._records.programme import SAMPLE_RATE
from skywave._studio.air.playout import Playout
from skywave.errors import SkywaveError

BITS_PER_SECOND = 96_000
LEAD_SECONDS = 5
"""The encoder is this far ahead of the clock, so a newcomer's buffer fills at once and is not late."""
_CHUNK_SAMPLES = 14 * 1152
_CHUNK_SECONDS = _CHUNK_SAMPLES / SAMPLE_RATE
_CLOCK_CHANGE_SECONDS = 1


class Chunk(NamedTuple):
    frames: bytes
    title: str


class Receiver(Protocol):
    def send(self, chunk: Chunk) -> None:
        """It must not wait."""

    def hang_up(self) -> None: ...


class Transmitter:
    def __init__(
        self, dj: str, new_playout: Callable[[], Playout], title_of: Callable[[Play | None], str]
    ) -> None:
        self.dj = dj
        self._new_playout = new_playout
        self._title_of = title_of
        self._receivers: set[Receiver] = set()
        self._ahead: deque[tuple[float, Chunk]] = deque()
        """What has yet to be heard, with when, by the monotonic clock."""
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, f"stream-{dj}")

    @property
    def listeners(self) -> int:
        return len(self._receivers)

    @contextmanager
    def sending_to(self, receiver: Receiver) -> Iterator[None]:
        self._receivers.add(receiver)
        if not self._task or self._task.done():
            self._ahead.clear()
            self._task = asyncio.create_task(self._transmit())
        for due, chunk in self._ahead:
            if due > time.monotonic() - _CHUNK_SECONDS / 2:
                receiver.send(chunk)
        try:
            yield
        finally:
            self._receivers.remove(receiver)
            if not self._receivers and self._task:
                self._task.cancel()
                self._task = None

    def hang_up(self) -> None:
        for receiver in list(self._receivers):
            receiver.hang_up()

    async def _transmit(self) -> None:
        try:
            await self._keep_ahead()
        except (SkywaveError, OSError) as error:
            logging.getLogger(__name__).warning("%s's stream stopped. %s", self.dj, error)
        except Exception:
            logging.getLogger(__name__).exception("%s's stream stopped.", self.dj)
        self.hang_up()

    async def _keep_ahead(self) -> None:
        """The monotonic clock paces the bytes and the time of day chooses them, so a change makes no gap."""
        loop = asyncio.get_running_loop()
        playout = await loop.run_in_executor(self._thread, self._new_playout)
        encoder = await loop.run_in_executor(self._thread, _encoder)

        def encode(moment: float) -> Chunk:
            if abs(moment - playout.moment) > _CLOCK_CHANGE_SECONDS:
                playout.join(moment)
            frame = av.AudioFrame.from_ndarray(playout.take(_CHUNK_SAMPLES)[None], "s16p", "mono")
            frame.sample_rate = SAMPLE_RATE
            return Chunk(b"".join(map(bytes, encoder.encode(frame))), self._title_of(playout.play))

        due = time.monotonic()
        while True:
            if abs(due - (now := time.monotonic())) > 2 * LEAD_SECONDS:  # The computer has slept.
                due = now
            chunk = await loop.run_in_executor(self._thread, encode, time.time() + due - now)
            self._ahead.append((due, chunk))
            while self._ahead and self._ahead[0][0] < now - _CHUNK_SECONDS:
                self._ahead.popleft()
            for receiver in list(self._receivers):
                receiver.send(chunk)
            due += _CHUNK_SECONDS
            await asyncio.sleep(due - LEAD_SECONDS - time.monotonic())


def _encoder() -> av.AudioCodecContext:
    encoder = av.AudioCodecContext.create("libmp3lame", "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.format = SAMPLE_RATE, "mono", "s16p"
    encoder.bit_rate = BITS_PER_SECOND
    # With no bit reservoir every frame stands alone, so a listener can start at any.
    encoder.options = {"reservoir": "0", "compression_level": "7"}
    return encoder
