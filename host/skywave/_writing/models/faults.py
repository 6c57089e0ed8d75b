"""What a failed model call means: whether to try again, and what to tell the owner."""

import re

from skywave._support.endpoints import Route
from skywave._support.refusals import Refusal
from skywave._support.retries import Fault

REFUSED = "the request was refused"
MISSING_KEY = re.compile(
    r"(missing|no|must be set|provide).{0,40}(api.?key|credentials)|api.?key.{0,40}must be set", re.I
)
UNKNOWN_MODEL = re.compile(r"model.{0,80}(not found|not exist)|(invalid|unknown) model", re.I)


def explain(refusal: Refusal, route: Route) -> Fault:
    names, status, detail = refusal.error_names, refusal.status, refusal.detail
    server = route.api_base or "its server"
    if "Timeout" in names:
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
    if limit := refusal.limit():
        return limit
    if status in (401, 403) or MISSING_KEY.search(detail):
        return Fault(f"the API key is missing or was refused ({detail})", _key_advice(route))
    if status == 404 or (status == 400 and UNKNOWN_MODEL.search(detail)):
        return Fault(f"{server} does not know this model ({detail})", _model_advice(route))
    if "ContextWindowExceeded" in names:
        return Fault(
            "the prompt is too long for it", "Choose a model with a context of 4,096 tokens or more."
        )
    if status and 400 <= status < 500 and status != 408:
        return Fault(f"{REFUSED} ({status}: {detail})", "Check the model's name and account.")
    return Fault(f"server error ({status}: {detail})", "Wait for it to recover.", True, refusal.retry_after)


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
