"""The one function that makes every model call."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from skywave._records.reply import ChatMessage, Reply
from skywave._station.settings.station_file import Price, WriterSettings
from skywave._support.endpoints import Route
from skywave._support.litellm_import import listing_of, load_litellm
from skywave._support.progress import SILENT, Reporter
from skywave._support.refusals import Refusal
from skywave._support.retries import Fault, pace_of, with_retries
from skywave._writing.models.faults import REFUSED, explain
from skywave._writing.models.meter import Meter, cost_of, price_of
from skywave._writing.models.routes import with_fallbacks
from skywave.errors import InputError, SkywaveError

# After this long, a first choice that was down is tried again.
REST_SECONDS = 300.0
# By latitude and not by prompt, since Ollama loads a model afresh whenever this changes.
OLLAMA_CONTEXT_TOKENS = {"close": 4096, "free": 8192}
# Models may think before they answer, and the thinking counts against the limit.
THINKING_TOKENS = 2000
CHARACTERS_PER_TOKEN = 4
ALL_THOUGHT = "spent all its tokens thinking, and gave no answer"
ALL_THOUGHT_FIX = "Choose a model that thinks less, or not at all."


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
        self._found_thinking: set[Route] = set()
        self._takes_schemas: set[Route] = set()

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

        `schema` is a JSON schema for models that take one. The rest get only the prompt, so ask there too.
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
                try:
                    return await self._ask_route(route, options, schema, label)
                except Fault as failure:
                    fault = failure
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
        if listing_of(route.model, litellm).get("supports_response_schema"):
            self._takes_schemas.add(route)
        price = price_of(route, self._settings, litellm)
        if price is None and self.meter.budget is not None:
            raise InputError(
                f"A budget needs a price, and none is known for {route.model}.",
                f'Add "{route.model}" = {{ input = 0.15, output = 0.6 }} (dollars per million tokens) '
                "under [writer.prices] in station.toml, or leave out --budget.",
            )
        return price

    async def _ask_route(
        self, route: Route, options: dict[str, Any], schema: dict[str, Any] | None, label: str
    ) -> Reply:
        def warn(fault: Fault, seconds: float) -> None:
            self._reporter.warn(f"{label}: {route.model}: {fault.cause}. Trying again in {seconds:.1f} s.")

        thinks = route in self._found_thinking or _may_think(route)
        shaped = _for_route(route, options, schema, thinks, self._settings.latitude)
        if schema and route in self._takes_schemas and "format" not in shaped:
            named = {"name": "answer", "schema": schema}
            shaped["response_format"] = {"type": "json_schema", "json_schema": named}
        try:
            reply = await with_retries(
                lambda: self._ask_once(route, shaped),
                pace_of(route.model, route.api_base),
                self._settings.retries,
                warn,
            )
        except Fault as fault:
            if "response_format" not in shaped or not fault.cause.startswith(REFUSED):
                raise
            # Each provider takes its own part of JSON Schema, and the prompt gives the shape anyway.
            self._takes_schemas.discard(route)
            return await self._ask_route(route, options, schema, label)
        if reply.is_all_thought and not thinks:
            if route not in self._found_thinking:
                self._reporter.note(f"{route.model} always thinks, so it gets more tokens from now on.")
            self._found_thinking.add(route)
            return await self._ask_route(route, options, schema, label)
        if reply.is_all_thought:
            self._reporter.warn(f"{label}: {route.model} {ALL_THOUGHT}. {ALL_THOUGHT_FIX}")
        return reply

    async def _ask_once(self, route: Route, options: dict[str, Any]) -> Reply:
        price = self._prices[route]
        # A token is seldom shorter than half the usual length.
        most_input = (
            2 * sum(len(message["content"]) for message in options["messages"]) / CHARACTERS_PER_TOKEN
        )
        most = cost_of(price, most_input, options["max_tokens"]) if price else 0
        async with self.meter.reserving(max(most, self.meter.dearest_call)):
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
            except Exception as error:  # litellm lets its providers' own exception types through.
                if not (refusal := Refusal(error)).is_content_filter:
                    self.meter.failed_calls += 1
                    raise explain(refusal, route) from None
                reply = Reply(text="", model=route.model, blocked=True, cost=0)
            self.meter.add(reply)
            if self._on_reply:
                self._on_reply(reply)
            return reply


def _may_think(route: Route) -> bool:
    """Only Ollama's models can be told not to, and gpt-oss takes no notice."""
    return not route.provider.startswith("ollama") or _takes_a_level(route)


def _takes_a_level(route: Route) -> bool:
    return "gpt-oss" in route.model.lower()


def _for_route(
    route: Route, options: dict[str, Any], schema: dict[str, Any] | None, thinks: bool, latitude: str
) -> dict[str, Any]:
    room = THINKING_TOKENS if thinks else 0
    options = {**options, "max_tokens": options["max_tokens"] + room}
    if not route.provider.startswith("ollama"):
        return options
    shape = {"format": schema} if schema else {}
    # Ollama refuses a level for a model that has none.
    think = "low" if _takes_a_level(route) else False
    return {**options, **shape, "num_ctx": OLLAMA_CONTEXT_TOKENS[latitude] + room, "think": think}


def _read(response: Any, route: Route, price: Price | None, seconds: float) -> Reply:
    choice, usage = response.choices[0], response.usage
    blocked = choice.finish_reason == "content_filter"
    return Reply(
        # JSON can carry half a surrogate pair, which no file can.
        text="" if blocked else (choice.message.content or "").encode(errors="ignore").decode(),
        model=route.model,
        cut_off=choice.finish_reason == "length",
        blocked=blocked,
        input_tokens=usage.prompt_tokens,
        output_tokens=usage.completion_tokens,
        cost=cost_of(price, usage.prompt_tokens, usage.completion_tokens) if price else None,
        seconds=seconds,
    )
