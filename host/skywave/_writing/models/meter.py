"""Tokens, and what they cost."""

from typing import Any

from skywave._records.reply import Reply
from skywave._station.settings.station_file import Price, WriterSettings
from skywave._support.bill import Bill
from skywave._support.endpoints import Route
from skywave._support.litellm_import import listing_of


def price_of(route: Route, settings: WriterSettings, litellm: Any) -> Price | None:
    if route.model in settings.prices:
        return settings.prices[route.model]
    is_free = route.provider == "openrouter" and route.model.endswith(":free")
    if is_free or route.provider.startswith("ollama"):
        return Price(input=0, output=0)
    listed = listing_of(route.model, litellm)
    if listed.get("input_cost_per_token") is None or listed.get("output_cost_per_token") is None:
        return None
    return Price(input=listed["input_cost_per_token"] * 1e6, output=listed["output_cost_per_token"] * 1e6)


def cost_of(price: Price, input_tokens: float, output_tokens: float) -> float:
    return (input_tokens * price.input + output_tokens * price.output) / 1e6


class Meter(Bill):
    def __init__(self, budget: float | None = None) -> None:
        super().__init__(budget)
        self.calls = 0
        self.failed_calls = 0
        self.input_tokens = 0
        self.output_tokens = 0
        self.dearest_call = 0.0

    def add(self, reply: Reply) -> None:
        self.calls += 1
        self.input_tokens += reply.input_tokens
        self.output_tokens += reply.output_tokens
        self.dearest_call = max(self.dearest_call, reply.cost or 0)
        self.pay(reply.model, reply.cost)
