"""Calling a service again after a passing fault, at a pace that all its callers share."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception

FIRST_BACKOFF_SECONDS = 1.0
LONGEST_BACKOFF_SECONDS = 60.0
LONGEST_WAIT_SECONDS = 300.0
# Limits are by the minute, so four retries of one that names no wait must span a minute.
RATE_LIMIT_BACKOFFS = 4
LIMIT_SECONDS = 60.0
PACE_MARGIN = 1.1
FIRST_PATIENCE, MOST_PATIENCE = 4, 256

Result = TypeVar("Result")


@dataclass
class Fault(Exception):
    """Why one call failed."""

    cause: str
    fix: str = ""
    passing: bool = False
    """Worth another try."""
    retry_after: float | None = None
    rate_limit: bool = False
    """It concerns everyone who calls this service."""


class Pace:
    """Calls start freely until a rate limit. Then all wait, and go on at the rate that was let through."""

    def __init__(self) -> None:
        self.answered = 0
        self._next_start = 0.0
        self._limited_at = 0.0
        self._paused_until = 0.0
        self._limits = 0
        self._starts: deque[float] = deque()
        """Of the last minute's calls that were not refused."""
        self._seconds_apart = 0.0
        self._calls_since_limit = 0
        self._patience = 0
        """How many calls it takes for the gap between them to halve."""

    async def wait(self) -> float:
        """Waits until a call may start, and returns that time."""
        limits = None
        while limits != self._limits:
            limits = self._limits
            start = max(time.monotonic(), self._next_start)
            self._next_start = start + self._gap()
            await asyncio.sleep(start - time.monotonic())
        self._calls_since_limit += 1
        self._starts.append(now := time.monotonic())
        while self._starts[0] < now - LIMIT_SECONDS:
            self._starts.popleft()
        return now

    def limit(self, began: float, wait: float) -> None:
        """The call that `began` then was refused, and none is welcome for `wait` seconds."""
        now = time.monotonic()
        # Calls in flight together are refused together, which is one lesson and not several.
        if began >= self._limited_at:
            memory = LONGEST_WAIT_SECONDS + self._patience * self._seconds_apart
            is_repeat = self._patience and now < self._paused_until + memory
            self._patience = min(4 * self._patience, MOST_PATIENCE) if is_repeat else FIRST_PATIENCE
            self._limited_at, self._calls_since_limit = now, 0
        self._limits += 1
        self._paused_until = self._next_start = max(now + wait, self._paused_until)
        if began in self._starts:
            self._starts.remove(began)
        if served := self._starts:
            self._seconds_apart = PACE_MARGIN * (self._paused_until - served[0]) / len(served)

    def _gap(self) -> float:
        """It shrinks again, soon after a single limit and slowly after several, since limits change."""
        if not self._patience:
            return 0
        return float(self._seconds_apart * 0.5 ** ((self._calls_since_limit / self._patience) ** 2))


@cache
def pace_of(*service: str | None) -> Pace:
    """A provider limits the account, so every client in the program keeps to one pace."""
    return Pace()


async def with_retries(
    call: Callable[[], Awaitable[Result]], pace: Pace, retries: int, warn: Callable[[Fault, float], None]
) -> Result:
    """Raises the last Fault when tries run out. `warn` hears of each other one, with the wait in seconds."""
    failures, answered, wait = 0, pace.answered, 0.0

    async def attempt() -> Result:
        nonlocal failures, answered, wait
        began = await pace.wait()
        try:
            result = await call()
        except Fault as fault:
            if (fault.retry_after or 0) > LONGEST_WAIT_SECONDS:
                cause = f"{fault.cause}; it asks for {fault.retry_after:.0f} s"
                failures = retries + 1
                raise replace(fault, cause=cause) from None
            # While others' calls get through, a rate limit is only a queue.
            failures = 1 if fault.rate_limit and pace.answered > answered else failures + 1
            answered, wait = pace.answered, _wait_after(fault, failures)
            if fault.rate_limit and failures <= retries:
                pace.limit(began, wait)
            raise
        pace.answered += 1
        return result

    def announce(state: RetryCallState) -> None:
        if state.outcome and isinstance(fault := state.outcome.exception(), Fault):
            warn(fault, wait)

    retrying = AsyncRetrying(
        retry=retry_if_exception(lambda error: isinstance(error, Fault) and error.passing),
        stop=lambda _: failures > retries,
        wait=lambda _: wait,
        before_sleep=announce,
        reraise=True,
    )
    return await retrying(attempt)


def _wait_after(fault: Fault, failures: int) -> float:
    if fault.retry_after:
        return fault.retry_after
    backoff = FIRST_BACKOFF_SECONDS * 2.0 ** (failures - 1) * (RATE_LIMIT_BACKOFFS if fault.rate_limit else 1)
    return min(backoff, LONGEST_BACKOFF_SECONDS) * random.uniform(1, 1.25)
