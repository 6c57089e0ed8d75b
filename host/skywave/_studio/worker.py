"""The process that does one job. It reads its order from standard input, and stops when that closes.

The pipe closes however the studio ends, even by a kill, and on every platform.
"""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from skywave._support.progress import Advance, Reporter
from skywave.errors import SkywaveError

STOP_SECONDS = 4.0
_REPORT_SECONDS = 0.25


class PipeReporter(Reporter):
    def __init__(self, pipe: IO[str]) -> None:
        self._pipe = pipe
        self._lock = threading.RLock()

    def send(self, **report: Any) -> None:
        with self._lock, suppress(OSError):
            print(json.dumps(report), file=self._pipe, flush=True)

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


def _stop_when_closed(orders: IO[str]) -> None:
    with suppress(OSError):
        orders.read()
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    time.sleep(STOP_SECONDS)
    os._exit(130)


def _work(orders: IO[str], reporter: PipeReporter) -> None:
    order = json.loads(orders.readline())
    threading.Thread(target=_stop_when_closed, args=(orders,), daemon=True).start()
    from skywave._studio.orders import carry_out  # Slow, so not before a stop can be heard.

    reporter.send(state="done", result=carry_out(order, reporter))


def main() -> None:
    # Private copies of the pipes, so that no library can print into them or wait on them.
    orders = os.fdopen(os.dup(0), encoding="ascii")
    reporter = PipeReporter(os.fdopen(os.dup(1), "w", encoding="ascii"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        _work(orders, reporter)
    except KeyboardInterrupt:
        reporter.send(state="stopped")
    except (SkywaveError, OSError) as error:
        reporter.send(state="failed", result=str(error))
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)  # All is saved. A normal exit would wait for libraries' threads.


if __name__ == "__main__":
    main()
