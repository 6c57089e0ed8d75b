"""What a command has paid providers, and the limit on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from skywave.errors import SkywaveError


class BudgetSpent(SkywaveError):
    """The next call could take the run past its budget."""


class Bill:
    """In US dollars."""

    def __init__(self, budget: float | None = None) -> None:
        self.budget = budget
        self.cost = 0.0
        self.has_stopped = False
        self.unpriced: set[str] = set()
        self._reserved: list[float] = []
        self._settled = asyncio.Event()

    @property
    def clause(self) -> str:
        """For the end of a sentence that says what was done."""
        return f", for ${self.cost:.4f}" if self.cost else ""

    def pay(self, model: str, cost: float | None) -> None:
        self.cost += cost or 0
        if cost is None:
            self.unpriced.add(model)

    @asynccontextmanager
    async def reserving(self, most: float) -> AsyncIterator[None]:
        """Holds back what a call may cost, so that calls in flight together cannot pass the budget."""
        while most and self.budget is not None and self.cost + sum(self._reserved) + most > self.budget:
            if not self._reserved:
                self.has_stopped = True
                raise BudgetSpent(
                    f"Stopped at the budget: ${self.cost:.4f} of ${self.budget:g} is spent, and the next "
                    f"call could cost up to ${most:.4f}, which is more than is left. "
                    "That much is held back before each call, so that the budget is never passed."
                )
            self._settled.clear()
            await self._settled.wait()
        self._reserved.append(most)
        try:
            yield
        finally:
            self._reserved.remove(most)
            self._settled.set()
