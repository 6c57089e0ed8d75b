"""What every speech engine offers."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from skywave._audio.filters import Samples
from skywave._records.voice import Voice
from skywave.errors import SkywaveError

Result = TypeVar("Result")


class OutageError(SkywaveError):
    """The engine stayed out of reach, so a configured fallback may take over."""


class Take(Protocol):
    """Speech whose costly part is still to be done, in a worker."""

    def render(self) -> tuple[Samples, int]:
        """The samples and their rate."""


class SpeechEngine(Protocol):
    def identity(self, voice: Voice) -> str:
        """Whatever decides how this voice sounds in this engine. Cheap."""

    async def take(self, text: str, voice: Voice) -> Take: ...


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
