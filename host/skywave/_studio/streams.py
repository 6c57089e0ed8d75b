"""Server-sent events, read from a store.

Each reader has only a cursor, and no queue. So a slow one costs no memory and delays nobody, and replay is
the same code as live delivery.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

STALL_SECONDS = 5.0
_RETRY_MS = 1000


class Batch(NamedTuple):
    events: list[tuple[int, str]]
    """Ids and JSON texts."""
    cursor: int
    """How far the store was read, counting events that this reader may not see."""


class Bell:
    """Wakes every reader when there may be more to read."""

    def __init__(self) -> None:
        self.next_ring = asyncio.Event()

    def ring(self) -> None:
        rung, self.next_ring = self.next_ring, asyncio.Event()
        rung.set()


class EventStream(EventSourceResponse):
    def __init__(self, read_after: Callable[[int], Batch], cursor: int, bell: Bell) -> None:
        super().__init__(_follow(read_after, cursor, bell), send_timeout=STALL_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A stalled reader is hung up on. It comes back with the last id that it got.
        with suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


async def _follow(read_after: Callable[[int], Batch], cursor: int, bell: Bell) -> AsyncIterator[bytes]:
    yield ServerSentEvent(retry=_RETRY_MS).encode()
    while True:
        ring = bell.next_ring
        batch = read_after(cursor)
        if batch.events:
            yield b"".join(ServerSentEvent(text, id=str(number)).encode() for number, text in batch.events)
        await (ring.wait() if batch.cursor == cursor else asyncio.sleep(0))
        cursor = batch.cursor
