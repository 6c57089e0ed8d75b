"""The one function that makes every model call."""

import asyncio
import math
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

from skywave._records.reply import ChatMessage, Reply
from skywave._station.settings import Price, WriterSettings
from skywave._support.endpoints import Route
from skywave._support.litellm_import import load_litellm
from skywave._support.progress import SILENT, Reporter
from skywave._writing.models.faults import Fault, explain
from skywave._writing.models.meter import Meter, cost_of, price_of
from skywave._writing.models.routes import with_fallbacks
from skywave.errors import InputError, SkywaveError

FIRST_BACKOFF_SECONDS = 1.0
LONGEST_BACKOFF_SECONDS = 30.0
LONGEST_RETRY_AFTER_SECONDS = 300.0
# After this long, a first choice that was down is tried again.
REST_SECONDS = 300.0
OLLAMA_CONTEXT_TOKENS = 4096
# Hosted models may think before they answer, and the thinking counts against the limit.
THINKING_TOKENS = 2000
CHARACTERS_PER_TOKEN = 4


class ModelUnavailable(SkywaveError):
    """Neither the model nor any fallback answered."""


class ModelClient:
    def __init__(
        self,
        route: Route,
        settings: WriterSettings,
        reporter: Reporter = SILENT,
        meter: Meter | None = None,
        on_reply: Callable[[Reply], object] | None = None,
    ) -> None:
        self.routes = with_fallbacks(route, settings)
        self.meter = meter or Meter()
        self._on_reply = on_reply
        self._settings = settings
        self._reporter = reporter
        self._litellm: Any = None
        self._preparing = asyncio.Lock()
        self._prices: dict[Route, Price | None] = {}
        self._resting: dict[Route, tuple[float, Fault]] = {}

    async def prepare(self) -> None:
        """Loads litellm and refuses what could never work. `ask` does this by itself."""
        async with self._preparing:
            if self._litellm is None:
                litellm = await load_litellm()
                for route in self.routes:
                    self._prices[route] = self._vet(route, litellm)
                self._litellm = litellm

    def price(self) -> Price | None:
        """Of the first choice, once prepared."""
        return self._prices[self.routes[0]]

    async def ask(
        self,
        messages: Sequence[ChatMessage],
        *,
        label: str,
        max_tokens: int,
        temperature: float | None = None,
        seed: int | None = None,
        schema: dict[str, Any] | None = None,
    ) -> Reply:
        """One answer, through retries and fallbacks. `label` names the work in every warning.

        `schema` is a JSON schema that Ollama enforces. Other models get only the prompt, so ask there too.
        """
        await self.prepare()
        options = {
            "messages": list(messages),
            "max_tokens": max_tokens,
            "temperature": self._settings.temperature if temperature is None else temperature,
            "seed": seed,
        }
        faults: list[tuple[Route, Fault]] = []
        for route in self.routes:
            until, fault = self._resting.get(route, (0.0, None))
            if fault is None or time.monotonic() > until:
                outcome = await self._ask_with_retries(route, _for_route(route, options, schema), label)
                if isinstance(outcome, Reply):
                    return outcome
                fault = outcome
                if route != self.routes[-1]:
                    rest = REST_SECONDS if fault.passing else math.inf
                    self._resting[route] = (time.monotonic() + rest, fault)
                    self._reporter.warn(f"{label}: {route.model}: {fault.cause}. Trying the next model.")
            faults.append((route, fault))
        causes = "; ".join(f"{route.model}: {fault.cause}" for route, fault in faults)
        raise ModelUnavailable(f"{label}: {causes}.", " ".join(dict.fromkeys(f.fix for _, f in faults)))

    def _vet(self, route: Route, litellm: Any) -> Price | None:
        route.arguments()
        if route.provider.startswith("ollama"):
            # Unlisted, litellm asks the default Ollama address about the model, blocking, on every call.
            free = {"input_cost_per_token": 0, "output_cost_per_token": 0, "mode": "chat"}
            litellm.model_cost.setdefault(route.model, {"litellm_provider": route.provider, **free})
        try:
            litellm.get_llm_provider(route.model, api_base=route.api_base)
        except litellm.BadRequestError:
            raise InputError(
                f'The model "{route.model}" is unknown: its name does not start with a provider.',
                "Write it like ollama_chat/qwen3:8b or openai/gpt-4o-mini, or use house for no model.",
            ) from None
        price = price_of(route, self._settings, litellm)
        if price is None and self.meter.budget is not None:
            raise InputError(
                f"A budget needs a price, and none is known for {route.model}.",
                f'Add "{route.model}" = {{ input = 0.15, output = 0.6 }} (dollars per million tokens) '
                "under [writer.prices] in station.toml, or leave out --budget.",
            )
        return price

    async def _ask_with_retries(self, route: Route, options: dict[str, Any], label: str) -> Reply | Fault:
        retries = self._settings.retries
        for attempt in range(retries + 1):
            outcome = await self._ask_once(route, options)
            if isinstance(outcome, Reply) or not outcome.passing or attempt == retries:
                break
            if (outcome.retry_after or 0) > LONGEST_RETRY_AFTER_SECONDS:
                return Fault(f"{outcome.cause}; it asks for {outcome.retry_after:.0f} s", outcome.fix, True)
            backoff = min(FIRST_BACKOFF_SECONDS * 2**attempt, LONGEST_BACKOFF_SECONDS)
            wait = (outcome.retry_after or backoff / 2) + random.uniform(0, backoff / 2)
            self._reporter.warn(
                f"{label}: {route.model}: {outcome.cause}. Retry {attempt + 1} of {retries} in {wait:.1f} s."
            )
            await asyncio.sleep(wait)
        return outcome

    async def _ask_once(self, route: Route, options: dict[str, Any]) -> Reply | Fault:
        price = self._prices[route]
        # A token is seldom shorter than half the usual length.
        most_input = (
            2 * sum(len(message["content"]) for message in options["messages"]) / CHARACTERS_PER_TOKEN
        )
        async with self.meter.reserving(cost_of(price, most_input, options["max_tokens"]) if price else 0):
            began = time.monotonic()
            try:
                async with asyncio.timeout(self._settings.timeout_seconds):
                    response = await self._litellm.acompletion(
                        **route.arguments(),
                        **options,
                        timeout=self._settings.timeout_seconds + 1,
                        max_retries=0,
                        num_retries=0,
                        drop_params=True,
                    )
                reply = _read(response, route, price, time.monotonic() - began)
            except self._litellm.ContentPolicyViolationError:
                reply = Reply(text="", model=route.model, blocked=True, cost=0)
            except Exception as error:  # litellm lets its providers' own exception types through.
                self.meter.failed_calls += 1
                return explain(error, route)
            self.meter.add(reply)
            if self._on_reply:
                self._on_reply(reply)
            return reply


def _for_route(route: Route, options: dict[str, Any], schema: dict[str, Any] | None) -> dict[str, Any]:
    if route.provider.startswith("ollama"):
        shape = {"format": schema} if schema else {}
        return {**options, **shape, "num_ctx": OLLAMA_CONTEXT_TOKENS, "think": False}
    return {**options, "max_tokens": options["max_tokens"] + THINKING_TOKENS}


def _read(response: Any, route: Route, price: Price | None, seconds: float) -> Reply:
    choice, usage = response.choices[0], response.usage
    return Reply(
        # JSON can carry half a surrogate pair, which no file can.
        text=(choice.message.content or "").encode(errors="ignore").decode(),
        model=route.model,
        cut_off=choice.finish_reason == "length",
        input_tokens=usage.prompt_tokens,
        output_tokens=usage.completion_tokens,
        cost=cost_of(price, usage.prompt_tokens, usage.completion_tokens) if price else None,
        seconds=seconds,
    )
