"""A limit on concurrent work that serves the most urgent waiter first."""

import asyncio
import heapq
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Lanes:
    """With a plain semaphore, a retry that everything waits for would queue behind all later work."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._moved = asyncio.Event()

    @asynccontextmanager
    async def take(self, rank: int) -> AsyncIterator[None]:
        granted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (rank, next(self._arrivals), granted))
        self._grant()
        try:
            await granted
            yield
        finally:
            if granted.done() and not granted.cancelled():
                self._free += 1
                self._grant()

    async def queue_down_to(self, length: int) -> None:
        """Returns once no more than that many are waiting for a lane."""
        while len(self._waiting) > length:
            self._moved.clear()
            await self._moved.wait()

    def _grant(self) -> None:
        self._moved.set()
        while self._free and self._waiting:
            granted = heapq.heappop(self._waiting)[2]
            if not granted.done():
                self._free -= 1
                granted.set_result(None)
