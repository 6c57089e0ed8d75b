"""How long work tells its caller what is happening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Reporter:
    """Hears about progress, from any thread. This one says nothing; subclass it to listen."""

    def note(self, message: str) -> None:
        """Something worth knowing."""

    def warn(self, message: str) -> None:
        """Something went wrong, and the work goes on."""

    @contextmanager
    def step(self, label: str, total: float | None, unit: str) -> Iterator[Advance]:
        """A long step of `total` units. Call what this yields with each amount done."""
        yield lambda amount: None


SILENT = Reporter()
