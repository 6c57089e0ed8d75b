"""How the real providers word their answers and refusals, and the limits that they keep."""

import math
import threading
import time
from dataclasses import dataclass, field

# OpenAI's empty account and Gemini's busy minute both say this, so the words do not tell them apart.
OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."


@dataclass
class Completion:
    text: str = ""
    ending: str = "stop"
    """Or "length", "filtered", or "unread" where the filter stopped the prompt itself."""
    thinking: str = ""


@dataclass
class Failure:
    status: int
    message: str = "it went wrong"
    headers: dict = field(default_factory=dict)
    more: dict = field(default_factory=dict)
    """Beside the message."""

    @property
    def body(self):
        return {"error": {"message": self.message, **self.more}}


OPENAI_NO_CREDIT = Failure(429, OVER_QUOTA, more={"type": "insufficient_quota", "code": "insufficient_quota"})
OPENAI_FLAGGED = Failure(
    400,
    "Invalid prompt: your prompt was flagged as potentially violating our usage policy.",
    more={"type": "invalid_request_error", "code": "invalid_prompt"},
)
ANTHROPIC_NO_CREDIT = Failure(
    400, "Your credit balance is too low to access the Anthropic API.", more={"type": "invalid_request_error"}
)
ANTHROPIC_FILTERED = Failure(
    400, "Output blocked by content filtering policy", more={"type": "invalid_request_error"}
)
GEMINI_BAD_KEY = Failure(
    400, "API key not valid. Please pass a valid API key.", more={"code": 400, "status": "INVALID_ARGUMENT"}
)
OPENROUTER_NO_CREDIT = Failure(402, "Insufficient credits.", more={"code": 402})
OPENROUTER_KEY_LIMIT = Failure(403, "Key limit exceeded (total limit).", more={"code": 403})
OPENROUTER_FLAGGED = Failure(
    403,
    'openai/test requires moderation on OpenAI. Your input was flagged for "violence".',
    more={"code": 403, "metadata": {"reasons": ["violence"], "flagged_input": "No API key opens the vault"}},
)


def openrouter_limit(per, seconds):
    reset = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(round((time.time() + seconds) * 1000))}
    more = {"code": 429, "metadata": {"headers": reset}}
    return Failure(429, f"Rate limit exceeded: free-models-per-{per}.", more=more)


def gemini_limit(seconds, allowed=10, per="Minute"):
    """No Retry-After header, and the wait is rounded down. A day's limit also names a wait of seconds."""
    quota = {"quotaId": f"GenerateRequestsPer{per}PerProjectPerModel-FreeTier", "quotaValue": str(allowed)}
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [quota]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{math.floor(seconds)}s"},
    ]
    return Failure(429, OVER_QUOTA, more={"code": 429, "status": "RESOURCE_EXHAUSTED", "details": details})


def rationed(answer, allowed, seconds, refusal):
    """Lets `allowed` calls through in any `seconds`. `refusal(wait)` answers the rest."""
    served, lock = [], threading.Lock()

    def limited(request):
        with lock:
            now = time.monotonic()
            if len(served) >= allowed and (wait := served[-allowed] + seconds - now) > 0:
                limited.refused += 1
                return refusal(wait)
            served.append(now)
        return answer(request)

    limited.refused = 0
    return limited


def always_thinking(answer, tokens=None):
    """Ollama's gpt-oss, which ignores `think: false`. With `tokens`, a model that has no levels."""

    def think(request):
        needed = tokens or (120 if request.body.get("think") == "low" else 900)
        limit = request.body["options"]["num_predict"]
        if limit <= needed:
            return Completion(ending="length", thinking="Hmm." * limit)
        return Completion(answer(request), thinking="Hmm." * needed)

    return think


def messages_of(body):
    def text(content):
        return content if isinstance(content, str) else "".join(part["text"] for part in content)

    system = body.get("system") or body.get("system_instruction", {}).get("parts")
    turns = [turn.get("parts") or turn["content"] for turn in body.get("contents") or body["messages"]]
    return [text(content) for content in [system, *turns] if content]


def completion_body(request, completion):
    formats = {"/api/chat": _ollama, "/messages": _anthropic, ":generateContent": _gemini}
    shape = next((shape for mark, shape in formats.items() if mark in request.path), _openai)
    wrote = len(completion.text + completion.thinking) // 4
    return shape(completion, request.body.get("model"), len(request.prompt) // 4, wrote)


def _openai(completion, model, read, wrote):
    ending = {"filtered": "content_filter", "unread": "content_filter"}.get(completion.ending)
    message = {"role": "assistant", "content": completion.text}
    return {
        "id": "test",
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": ending or completion.ending}],
        "usage": {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote},
    }


def _ollama(completion, model, read, wrote):
    thinking = {"thinking": completion.thinking} if completion.thinking else {}
    return {
        "model": model,
        "message": {"role": "assistant", "content": completion.text, **thinking},
        "done": True,
        "done_reason": completion.ending,
        "prompt_eval_count": read,
        "eval_count": wrote,
    }


def _anthropic(completion, model, read, wrote):
    return {
        "id": "test",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [{"type": "text", "text": completion.text}] if completion.text else [],
        "stop_reason": {"stop": "end_turn", "length": "max_tokens"}.get(completion.ending, "refusal"),
        "usage": {"input_tokens": read, "output_tokens": wrote},
    }


def _gemini(completion, model, read, wrote):
    """It leaves out whatever is empty."""
    usage = {"promptTokenCount": read, "totalTokenCount": read + wrote}
    if completion.ending == "unread":
        return {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}, "usageMetadata": usage}
    if completion.thinking:
        usage["thoughtsTokenCount"] = len(completion.thinking) // 4
    candidate = {"finishReason": {"stop": "STOP", "length": "MAX_TOKENS"}.get(completion.ending, "SAFETY")}
    if completion.text:
        candidate["content"] = {"role": "model", "parts": [{"text": completion.text}]}
        usage["candidatesTokenCount"] = len(completion.text) // 4
    return {"candidates": [candidate], "usageMetadata": usage}
