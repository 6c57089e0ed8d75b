"""What a failed model call means: whether to try again, and what to tell the owner."""

import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from skywave._support.endpoints import Route

MISSING_KEY = re.compile(
    r"(missing|no|must be set|provide).{0,40}(api.?key|credentials)|api.?key.{0,40}must be set", re.I
)
UNKNOWN_MODEL = re.compile(r"model.{0,80}(not found|not exist)|(invalid|unknown) model", re.I)


@dataclass(frozen=True)
class Fault:
    cause: str
    fix: str
    passing: bool = False
    """Worth another try."""
    retry_after: float | None = None


def explain(error: Exception, route: Route) -> Fault:
    chain = list(_chain(error))
    names = " ".join(type(link).__name__ for link in chain)
    status = getattr(error, "status_code", None)
    detail = _detail(error)
    server = route.api_base or "its server"
    if isinstance(error, TimeoutError) or "Timeout" in names:
        fix = "Lower --jobs, or raise timeout_seconds under [writer] in station.toml."
        return Fault("no answer in time", fix, passing=True)
    # litellm gives these the status 500; only the chain tells them from a server's own errors.
    if re.search("ConnectError|ConnectorError|ConnectionRefused|gaierror", names):
        start = "Start Ollama (ollama serve)" if route.provider.startswith("ollama") else "Start the server"
        return Fault(
            f"cannot connect to {server}", f"{start}, or check the address and network.", passing=True
        )
    if re.search("Disconnect|RemoteProtocol|ReadError|ConnectionReset|PayloadError", names):
        return Fault(f"{server} dropped the connection", "Check the server and the network.", passing=True)
    if status in (401, 403) or MISSING_KEY.search(detail):
        return Fault(f"the API key is missing or was refused ({detail})", _key_advice(route))
    if status == 404 or (status == 400 and UNKNOWN_MODEL.search(detail)):
        return Fault(f"{server} does not know this model ({detail})", _model_advice(route))
    if "ContextWindowExceeded" in names:
        return Fault(
            "the prompt is too long for it", "Choose a model with a context of 4,096 tokens or more."
        )
    if status == 429:
        fix = "Check the account's quota, or lower --jobs."
        return Fault(f"rate limit or quota reached (429: {detail})", fix, True, _retry_after(error))
    if isinstance(status, int) and 400 <= status < 500 and status != 408:
        return Fault(f"the request was refused ({status}: {detail})", "Check the model's name and account.")
    return Fault(f"server error ({status}: {detail})", "Wait for it to recover.", True, _retry_after(error))


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _detail(error: Exception) -> str:
    text = re.sub(r"^(litellm\.\w+: |\w+Error: |\w+Exception - )+", "", " ".join(str(error).split()))
    # Some servers quote the key back.
    for name, value in os.environ.items():
        if name.endswith(("_KEY", "_TOKEN")) and len(value) >= 6:
            text = text.replace(value, "***")
    return text.partition(" Traceback")[0][:200]


def _key_advice(route: Route) -> str:
    if not route.may_receive_key:
        return f"No key was sent, since only the station folder names this server. {route.how_to_trust}"
    variable = (
        f"{route.provider.removesuffix('_chat').upper()}_API_KEY" if route.provider else "the provider's key"
    )
    return f"Set {variable} in the environment to a valid key."


def _model_advice(route: Route) -> str:
    if route.provider.startswith("ollama"):
        return f"Check the name with `ollama list`, or fetch it: ollama pull {route.model.partition('/')[2]}"
    return "Check the model's name, and the path in --api-base (it often ends in /v1)."


def _retry_after(error: Exception) -> float | None:
    for link in _chain(error):
        response = getattr(link, "response", None)
        for headers in (getattr(link, "litellm_response_headers", None), getattr(response, "headers", None)):
            if value := {key.lower(): value for key, value in (headers or {}).items()}.get("retry-after"):
                return _as_seconds(value)
    return None


def _as_seconds(value: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", value.strip()):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
