"""litellm, imported late and kept offline and quiet."""

import asyncio
import importlib
import logging
import os
import threading
import warnings
from concurrent.futures import Future
from functools import cache
from typing import Any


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
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings")
    return litellm


async def load_litellm() -> Any:
    """The same without holding up the event loop, on a thread that Ctrl-C need not wait for."""
    if import_litellm.cache_info().currsize:
        return import_litellm()
    loaded: Future[Any] = Future()
    loaded.set_running_or_notify_cancel()

    def load() -> None:
        try:
            loaded.set_result(import_litellm())
        except BaseException as error:
            loaded.set_exception(error)

    threading.Thread(target=load, daemon=True).start()
    return await asyncio.wrap_future(loaded)
