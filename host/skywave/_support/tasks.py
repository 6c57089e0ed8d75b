"""Async work: waiting for several tasks, and crossing to and from plain code."""

import asyncio
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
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
            return thread.submit(lambda: run_to_end(work)).result()
    with first_error():
        return asyncio.run(work)


async def in_background(function: Callable[[], Result]) -> Result:
    """Unlike asyncio.to_thread, this does not hold up the program's exit after Ctrl-C."""
    outcome: Future[Result] = Future()
    outcome.set_running_or_notify_cancel()

    def work() -> None:
        try:
            outcome.set_result(function())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def gather_or_cancel(work: Iterable[Awaitable[Result]]) -> list[Result]:
    """The first failure cancels the rest, and is raised as it is, not in a group."""
    tasks = [asyncio.ensure_future(each) for each in work]
    try:
        return await asyncio.gather(*tasks)
    finally:
        await cancel_all(tasks)


async def cancel_all(tasks: Iterable[asyncio.Future[Result]]) -> None:
    waited_for = list(tasks)
    for task in waited_for:
        task.cancel()
    await asyncio.gather(*waited_for, return_exceptions=True)
