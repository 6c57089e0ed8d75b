"""The models that this computer could use right now."""

import os
import re
from typing import NamedTuple

import httpx

DEFAULT_OLLAMA = "http://localhost:11434"
OLLAMA_PORT = 11434
FREE_FROM_BILLIONS = 4
_SIZE = re.compile(r"(?<![\w.])(\d+(?:\.\d+)?)([bm])\b", re.IGNORECASE)
# A small, cheap model of each provider.
MODEL_FOR_KEY = {
    "OPENAI_API_KEY": "openai/gpt-5.4-mini",
    "ANTHROPIC_API_KEY": "anthropic/claude-haiku-4-5",
    "GEMINI_API_KEY": "gemini/gemini-flash-latest",
    "MISTRAL_API_KEY": "mistral/mistral-small-latest",
    "GROQ_API_KEY": "groq/openai/gpt-oss-20b",
    "OPENROUTER_API_KEY": "openrouter/openai/gpt-5.4-mini",
}


class Offer(NamedTuple):
    model: str
    why: str
    api_base: str | None = None
    is_small: bool = False
    """It has too few parameters to be trusted with free latitude."""


def models_at_hand() -> list[Offer]:
    hosted = [
        Offer(model, f"paid; uses {key}") for key, model in MODEL_FOR_KEY.items() if os.environ.get(key)
    ]
    return [*_ollama_models(), *hosted]


def _ollama_models() -> list[Offer]:
    named = os.environ.get("OLLAMA_API_BASE") or os.environ.get("OLLAMA_HOST")
    try:
        address = _as_url(named) if named else DEFAULT_OLLAMA
        listed = httpx.get(f"{address}/api/tags", timeout=2, trust_env=False).json()["models"]
        sizes = {str(each["name"]): (each.get("details") or {}).get("parameter_size") for each in listed}
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError):
        return []
    api_base = address if named else None
    return [
        Offer(f"ollama_chat/{name}", "free; in your Ollama", api_base, is_small(name, size))
        for name, size in sizes.items()
        if "embed" not in name
    ]


def is_small(name: str, listed_size: object = None) -> bool:
    """By the size in its name, as in "gemma3:4b", which Ollama may list as 3.9B; else by Ollama's."""
    size = _SIZE.search(name) or _SIZE.search(str(listed_size))
    return bool(size and float(size[1]) / (1000 if size[2].lower() == "m" else 1) < FREE_FROM_BILLIONS)


def _as_url(host: str) -> str:
    """OLLAMA_HOST may lack a scheme and a port, and may name the address that the server binds."""
    if "://" not in host:
        host = f"http://{host}" if ":" in host else f"http://{host}:{OLLAMA_PORT}"
    return host.replace("//0.0.0.0", "//127.0.0.1").rstrip("/")
