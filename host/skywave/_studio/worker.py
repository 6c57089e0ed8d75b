"""One job, as its own process sees it."""

import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from skywave._support.progress import Advance, Reporter
from skywave.errors import SkywaveError

_REPORT_SECONDS = 0.25

Report = dict[str, Any]


class JobReporter(Reporter):
    def __init__(self, send: Callable[[Report], None]) -> None:
        self._send = send

    def send(self, **report: Any) -> None:
        self._send(report)

    def note(self, message: str) -> None:
        self.send(note=message, warning=False)

    def warn(self, message: str) -> None:
        self.send(note=message, warning=True)

    @contextmanager
    def step(self, label: str, total: float | None, unit: str) -> Iterator[Advance]:
        began = reported = time.monotonic()
        step: dict[str, Any] = {"label": label, "total": total, "unit": unit, "done": 0, "rate": None}

        def advance(amount: float) -> None:
            nonlocal reported
            step["done"] += amount
            if (now := time.monotonic()) - reported > _REPORT_SECONDS:
                reported, step["rate"] = now, step["done"] / (now - began)
                self.send(step=step)

        self.send(step=step)
        try:
            yield advance
        finally:
            self.send(step=None)


def work(send: Callable[[Report], None], order: dict[str, Any]) -> Report:
    """Returns how it ended."""
    try:
        from skywave._studio.orders import carry_out  # Slow, so not before a stop can be heard.

        return {"state": "done", "result": carry_out(order, JobReporter(send))}
    except KeyboardInterrupt:
        return {"state": "stopped"}
    except (SkywaveError, OSError) as error:
        return {"state": "failed", "result": str(error)}
    except Exception:
        traceback.print_exc()
        return {}
