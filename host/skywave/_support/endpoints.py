"""Which servers may be sent the owner's API keys. A station folder alone can never name one."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from skywave._support.files import write_atomically
from skywave._support.home import settings_folder
from skywave.errors import InputError

TRUST_VARIABLE = "SKYWAVE_TRUSTED_ENDPOINTS"
# For these, a placeholder key is known to replace every credential that litellm would find by itself.
KEYLESS_PROVIDERS = ("openai", "ollama", "ollama_chat", "hosted_vllm", "lm_studio")
PLACEHOLDER_KEY = "no-key"


@dataclass(frozen=True)
class Route:
    """A litellm model and where to reach it."""

    model: str
    api_base: str | None = None
    trusted: bool = False
    """The owner named `api_base` on the command line or in a call."""

    def __post_init__(self) -> None:
        if "://" in self.model:
            raise InputError(
                f'"{self.model}" is not a model name.', "Give a server's address with --api-base."
            )
        if self.api_base is not None and not is_web_address(self.api_base):
            raise InputError(f'"{self.api_base}" is not a URL.', "Write it like http://localhost:11434.")

    @property
    def provider(self) -> str:
        return self.model.partition("/")[0] if "/" in self.model else ""

    @property
    def may_receive_key(self) -> bool:
        return self.api_base is None or self.trusted or is_trusted(self.api_base)

    @property
    def how_to_trust(self) -> str:
        return f"If you trust {self.api_base}, give it as --api-base or list it in {TRUST_VARIABLE}."

    def arguments(self) -> dict[str, str]:
        """The `model`, `api_base` and `api_key` for a litellm call."""
        if self.api_base is None:
            return {"model": self.model}
        arguments = {"model": self.model, "api_base": self.api_base}
        if not self.may_receive_key:
            if self.provider not in KEYLESS_PROVIDERS:
                raise InputError(
                    f"The station folder sends {self.model} to {self.api_base}, "
                    "which would get your API key.",
                    self.how_to_trust,
                )
            arguments["api_key"] = PLACEHOLDER_KEY
        elif self.provider == "openai" and not os.environ.get("OPENAI_API_KEY"):
            arguments["api_key"] = PLACEHOLDER_KEY  # Local servers want none, but the client insists on one.
        return arguments


def is_trusted(address: str) -> bool:
    listed = os.environ.get(TRUST_VARIABLE, "").replace(",", " ").split()
    return address.rstrip("/") in {each.rstrip("/") for each in listed}


def remember_named(station: Path, route: Route) -> None:
    """Lets a resume of this station's run trust what the run's own command line named."""
    write_atomically(_marker(station, route), b"")


def was_named(station: Path, route: Route) -> bool:
    return _marker(station, route).exists()


def _marker(station: Path, route: Route) -> Path:
    name = hashlib.sha256(f"{station}\n{route.model}\n{route.api_base}".encode(errors="replace")).hexdigest()
    return settings_folder() / "named-endpoints" / name


def is_web_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
