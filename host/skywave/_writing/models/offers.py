"""The models that this computer could use right now."""

import os
from typing import NamedTuple

import httpx

DEFAULT_OLLAMA = "http://localhost:11434"
OLLAMA_PORT = 11434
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
        names = [str(model["name"]) for model in listed]
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError):
        return []
    api_base = address if named else None
    return [
        Offer(f"ollama_chat/{name}", "free; in your Ollama", api_base)
        for name in names
        if "embed" not in name
    ]


def _as_url(host: str) -> str:
    """OLLAMA_HOST may lack a scheme and a port, and may name the address that the server binds."""
    if "://" not in host:
        host = f"http://{host}" if ":" in host else f"http://{host}:{OLLAMA_PORT}"
    return host.replace("//0.0.0.0", "//127.0.0.1").rstrip("/")
