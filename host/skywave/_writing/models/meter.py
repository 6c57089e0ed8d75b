"""Tokens and money: what calls cost, and the limit on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from skywave._records.reply import Reply
from skywave._station.settings import Price, WriterSettings
from skywave._support.endpoints import Route
from skywave.errors import SkywaveError


class BudgetSpent(SkywaveError):
    """The next call could take the run past its budget."""


def price_of(route: Route, settings: WriterSettings, litellm: Any) -> Price | None:
    if route.model in settings.prices:
        return settings.prices[route.model]
    if route.provider.startswith("ollama"):
        return Price(input=0, output=0)
    listed = litellm.model_cost.get(route.model) or litellm.model_cost.get(route.model.partition("/")[2], {})
    if listed.get("input_cost_per_token") is None or listed.get("output_cost_per_token") is None:
        return None
    return Price(input=listed["input_cost_per_token"] * 1e6, output=listed["output_cost_per_token"] * 1e6)


def cost_of(price: Price, input_tokens: float, output_tokens: float) -> float:
    return (input_tokens * price.input + output_tokens * price.output) / 1e6


class Meter:
    def __init__(self, budget: float | None = None) -> None:
        self.budget = budget
        self.calls = 0
        self.failed_calls = 0
        self.input_tokens = 0
        self.output_tokens = 0
        self.cost = 0.0
        self.unpriced: set[str] = set()
        self._reserved: list[float] = []
        self._settled = asyncio.Event()
        self._dearest_call = 0.0

    def add(self, reply: Reply) -> None:
        self.calls += 1
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.cost += reply.cost or 0
        self._dearest_call = max(self._dearest_call, reply.cost or 0)
        if reply.cost is None:
            self.unpriced.add(reply.model)

    @asynccontextmanager
    async def reserving(self, most: float) -> AsyncIterator[None]:
        """Holds back what a call may cost, so that calls in flight together cannot pass the budget."""
        while self.budget is not None:
            most = max(most, self._dearest_call)
            if self.cost + sum(self._reserved) + most <= self.budget:
                break
            if not self._reserved:
                raise BudgetSpent(f"Stopped at the budget: ${self.cost:.4f} of ${self.budget:g} is spent.")
            self._settled.clear()
            await self._settled.wait()
        self._reserved.append(most)
        try:
            yield
        finally:
            self._reserved.remove(most)
            self._settled.set()
