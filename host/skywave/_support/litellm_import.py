"""litellm, imported late and kept offline and quiet."""

import gc
import importlib
import logging
import os
import warnings
from functools import cache
from typing import Any

from skywave._support.tasks import in_background


@cache
def import_litellm() -> Any:
    """Takes seconds, so call it only when a model is needed."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    # In any other mode it loads .env files, through which a station folder could redirect a key.
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    litellm: Any = importlib.import_module("litellm")
    litellm.telemetry = False
    litellm.suppress_debug_info = True
    litellm.disable_hf_tokenizer_download = True
    logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings|Item .* on TypedDict")
    # litellm leaves one behind when a call is cancelled just as it starts.
    warnings.filterwarnings("ignore", message="coroutine .*completion' was never awaited")
    # Its many objects last as long as the process, and sweeping them would stall every call in flight.
    gc.freeze()
    return litellm


async def load_litellm() -> Any:
    return await in_background(import_litellm)


def listing_of(model: str, litellm: Any) -> dict[str, Any]:
    """The model's entry in litellm's price list; empty if it has none."""
    provider, _, name = model.partition("/")
    names = [model, name]
    if provider == "openrouter":
        # The list has few of OpenRouter's models. It charges what their makers do, under its own spellings.
        maker, _, own = name.partition("/")
        at_maker = {"openai": own, "anthropic": own.replace(".", "-"), "google": f"gemini/{own}"}
        names.append(at_maker.get(maker, name))
    return next((litellm.model_cost[each] for each in names if each in litellm.model_cost), {})
