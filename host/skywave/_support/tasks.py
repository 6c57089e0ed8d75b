"""Running async work from plain code."""

import asyncio
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")


@contextmanager
def first_error() -> Iterator[None]:
    """Unwraps task groups' errors: when many tasks fail at once it is for one reason."""
    try:
        yield
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from error.__cause__


def run_to_end(work: Coroutine[Any, Any, Result]) -> Result:
    """Like asyncio.run, and also where a loop is already running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run_to_end, work).result()
    with first_error():
        return asyncio.run(work)
