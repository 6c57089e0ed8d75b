"""What a provider meant by an error. litellm drops much of that, so the answer itself is read."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime

from skywave._support.retries import Fault

_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low|key limit exceeded", re.I)
_NO_QUOTA = re.compile(r'"quotaValue":\s*"0"|\blimit: 0\b')
_DAILY = re.compile(r'"quotaId":\s*"\w*PerDay|-per-day')
_FLAGGED = re.compile(r"(input|prompt) was flagged|content_policy_violation|content_filter", re.I)


class Refusal:
    def __init__(self, error: Exception) -> None:
        status = getattr(error, "status_code", None)
        self.status = status if isinstance(status, int) else None
        self._error = error
        self._chain = list(_chain(error))
        self.error_names = " ".join(type(link).__name__ for link in self._chain)
        self._said = " ".join([str(error), *map(_body_of, self._chain)])

    @property
    def detail(self) -> str:
        """The provider's own words, short and without any key."""
        text = str(self._error)
        with suppress(ValueError, LookupError, TypeError):
            text = str(json.loads(text[text.index("{") : text.rindex("}") + 1])["error"]["message"])
        text = re.sub(r"^(litellm\.\w+: |\w+Error: |\w+Exception - )+", "", " ".join(text.split()))
        for name, value in os.environ.items():
            if name.endswith(("_KEY", "_TOKEN")) and len(value) >= 6:
                text = text.replace(value, "***")
        return text.partition(" Traceback")[0][:200]

    @property
    def is_content_filter(self) -> bool:
        """It concerns these words only. OpenRouter gives it the status of a bad key."""
        is_flagged = self.status in (400, 403) and bool(_FLAGGED.search(self._said))
        return is_flagged or "ContentPolicyViolation" in self.error_names

    def limit(self) -> Fault | None:
        """If the account has reached one. Most of them are a 429, and only one is worth waiting for."""
        if self.status == 402 or _NO_CREDIT.search(self._said):
            fix = "Waiting will not help: add credit, or raise the spending limit, with the provider."
            return Fault(f"the account is out of credit ({self.detail})", fix)
        if self.status != 429:
            return None
        if _NO_QUOTA.search(self._said):
            fix = "Waiting will not help: choose another model, or a paid plan."
            return Fault("the account has no quota for this model", fix)
        if _DAILY.search(self._said):
            return Fault("today's quota is used up", "Go on tomorrow, or with another model or a paid plan.")
        fix = "Check the account's limits with the provider."
        return Fault(f"rate limit reached (429: {self.detail})", fix, True, self.retry_after, rate_limit=True)

    @property
    def retry_after(self) -> float | None:
        for link in self._chain:
            response = getattr(link, "response", None)
            for headers in (
                getattr(link, "litellm_response_headers", None),
                getattr(response, "headers", None),
            ):
                if value := {key.lower(): value for key, value in (headers or {}).items()}.get("retry-after"):
                    return _as_seconds(value)
        if gemini := re.search(r'"retryDelay":\s*"(\d+(?:\.\d+)?)s"', self._said):
            return float(gemini[1]) + 1  # It rounds down.
        if openrouter := re.search(r'"X-RateLimit-Reset":\s*"?(\d{13})', self._said):
            return max(0.0, int(openrouter[1]) / 1000 - time.time())
        return None


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _body_of(error: BaseException) -> str:
    try:
        return str(getattr(getattr(error, "response", None), "text", ""))
    except RuntimeError:  # A streamed body that nobody read.
        return ""


def _as_seconds(value: str) -> float | None:
    if re.fullmatch(r"\d+(\.\d+)?", value.strip()):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
