"""Replies to requests that must not be carried out twice, for a caller who never got the first."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

_KEPT = 1000

Reply = TypeVar("Reply")


class Receipts:
    def __init__(self) -> None:
        self._replies: dict[str, asyncio.Future[Any]] = {}

    async def once(self, key: str | None, work: Callable[[], Awaitable[Reply]]) -> Reply:
        """Work that failed is done again, and so is work with no key."""
        if key is None:
            return await work()
        reply = self._replies.get(key)
        if reply is None or (reply.done() and reply.exception()):
            reply = self._replies[key] = asyncio.ensure_future(work())
            if len(self._replies) > _KEPT:
                del self._replies[next(iter(self._replies))]
        found: Reply = await asyncio.shield(reply)
        return found
