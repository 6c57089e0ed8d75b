"""Hosted and self-hosted voices, through litellm's speech call."""

from typing import Any

from skywave._records.voice import Voice
from skywave._speech.online import OnlineEngine, RecordedTake
from skywave._support.endpoints import Route
from skywave._support.litellm_import import import_litellm, listing_of, load_litellm
from skywave._support.refusals import Refusal
from skywave._support.retries import Fault
from skywave._support.tasks import in_background
from skywave.errors import InputError, SkywaveError

# For models that charge by the sound. Their answers carry no bill, so a slow speaker's figures are used.
CHARACTERS_PER_SECOND = 13
AUDIO_TOKENS_PER_SECOND = 25
CHARACTERS_PER_TOKEN = 4


class HostedEngine(OnlineEngine):
    label = "Hosted"
    service = "The speech service"
    hint = "A voice of the model under [sound.speech] in station.toml."
    voices = ("alloy", "onyx", "nova", "fable")
    announcer = "alloy"
    cast = ("nova", "onyx", "shimmer", "echo", "fable")

    def identity(self, voice: Voice) -> str:
        return f"{self._settings.model} {self.voice_name(voice)}"

    async def cost_of(self, characters: float) -> float | None:
        model, price = self._settings.model, self._settings.price
        if price is not None:
            return price * characters / 1e6
        each = _price_of_a_character(listing_of(model, await load_litellm()))
        if each is None and self._facilities.has_budget:
            raise InputError(
                f"A budget needs a price, and none is known for the speech model {model}.",
                "Add price = 15 (dollars per million characters; 0 for your own server) "
                "under [sound.speech] in station.toml, or leave out --budget.",
            )
        return None if each is None else each * characters

    async def take(self, text: str, voice: Voice) -> RecordedTake:
        await load_litellm()  # It is slow, and must not count against a call's time limit.
        return await super().take(text, voice)

    async def _fetch(self, text: str, voice: Voice) -> bytes:
        route = Route(self._settings.model, self._settings.api_base)
        arguments = {
            **route.arguments(),
            **({} if voice.pace == 1 else {"speed": voice.pace}),
            "voice": self.voice_name(voice),
            "input": text,
            "timeout": self._settings.timeout_seconds + 1,
            "max_retries": 0,
        }
        try:
            return await in_background(lambda: bytes(import_litellm().speech(**arguments).content))
        except Exception as error:  # Each provider's client raises its own types.
            raise _explain(error, route, self.voice_name(voice)) from None


def _price_of_a_character(listing: dict[str, Any]) -> float | None:
    if "input_cost_per_character" in listing:
        return float(listing["input_cost_per_character"])
    token = listing.get("output_cost_per_audio_token") or listing.get("output_cost_per_token") or 0
    if second := listing.get("output_cost_per_second") or token * AUDIO_TOKENS_PER_SECOND:
        text = listing.get("input_cost_per_token", 0) / CHARACTERS_PER_TOKEN
        return float(text + second / CHARACTERS_PER_SECOND)
    return None


def _explain(error: Exception, route: Route, voice: str) -> Exception:
    refusal = Refusal(error)
    status, resume = refusal.status, "Then go on with: skywave generate --resume"
    if limit := refusal.limit():
        return limit
    if status in (401, 403) or "api_key" in str(error).lower():
        fix = (
            "Set the provider's API key in the environment." if route.may_receive_key else route.how_to_trust
        )
        return SkywaveError(f"The API key for {route.model} is missing or was refused.", f"{fix} {resume}")
    if status and (status == 408 or status >= 500):
        cause = "no connection" if "connection error" in str(error).lower() else f"status {status}"
        return Fault(cause, passing=True, retry_after=refusal.retry_after)
    return SkywaveError(
        f'{route.model} would not speak in the voice "{voice}" ({status or type(error).__name__}).',
        f"Check the model under [sound.speech] in station.toml, and the DJ's hosted voice. {resume}",
    )
