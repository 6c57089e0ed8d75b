"""Progress on standard error: live bars in a terminal, a plain line now and then elsewhere."""

import json
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from skywave._cli.terminal import harmless
from skywave._support.progress import Advance, Reporter

PLAIN_LINE_SECONDS = 10


def print_json_line(record: Mapping[str, object]) -> None:
    """ASCII escapes keep the line whole on any console."""
    print(json.dumps(record))


@dataclass(eq=False)
class _Step:
    label: str
    total: float | None
    unit: str
    done: float = 0
    began: float = field(default_factory=time.monotonic)
    printed: float = field(default_factory=time.monotonic)

    def describe(self) -> str:
        scale, unit = (1e6, "MB") if self.unit == "bytes" else (1, self.unit)
        digits = 1 if self.unit == "bytes" else 0
        of_total = f"/{self.total / scale:,.{digits}f}" if self.total else ""
        parts = [f"{self.done / scale:,.{digits}f}{of_total} {unit}"]
        if self.done:
            rate = self.done / max(time.monotonic() - self.began, 1e-6)
            if self.unit == "bytes":
                parts.append(f"{rate / 1e6:,.1f} MB/s" if rate >= 1e6 else f"{rate / 1000:.1f} kB/s")
            else:
                parts.append(f"{rate:,.1f}/s" if rate >= 1 else f"{rate * 60:.1f}/min")
            if self.total and self.done < self.total:
                parts.append(f"{timedelta(seconds=round((self.total - self.done) / rate))} left")
        return ", ".join(parts)


class ConsoleReporter(Reporter):
    def __init__(self) -> None:
        self._console = Console(file=sys.stderr, highlight=False, soft_wrap=True)
        self._steps: list[_Step] = []
        self._lock = threading.RLock()
        self._live: Live | None = None

    def note(self, message: str) -> None:
        self._console.print(Text(harmless(message)))

    def warn(self, message: str) -> None:
        self._console.print(Text(f"Warning: {harmless(message)}", style="yellow"))

    @contextmanager
    def step(self, label: str, total: float | None, unit: str) -> Iterator[Advance]:
        step = _Step(label, total, unit)

        def advance(amount: float) -> None:
            step.done += amount
            if self._live is None and time.monotonic() - step.printed > PLAIN_LINE_SECONDS:
                self._print(step)

        with self._lock:
            self._steps.append(step)
            if self._console.is_terminal and self._live is None:
                self._live = Live(
                    console=self._console, get_renderable=self._bars, transient=True, redirect_stdout=False
                )
                self._live.start()
        try:
            yield advance
        finally:
            with self._lock:
                self._steps.remove(step)
                if self._live and not self._steps:
                    self._live.stop()
                    self._live = None
            if step.done:
                self._print(step)

    def _print(self, step: _Step) -> None:
        step.printed = time.monotonic()
        self.note(f"{step.label}: {step.describe()}")

    def _bars(self) -> Group:
        table = Table.grid(padding=(0, 1))
        for step in list(self._steps):
            table.add_row(
                Text(harmless(step.label)),
                ProgressBar(step.total, step.done, width=24),
                Text(step.describe()),
            )
        return Group(table)
