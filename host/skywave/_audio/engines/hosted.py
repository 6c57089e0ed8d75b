"""Hosted and self-hosted voices, through litellm's speech call."""

from skywave._audio.engines.online import OnlineEngine, PassingError
from skywave._records.voice import Voice
from skywave._support.endpoints import Route
from skywave._support.litellm_import import import_litellm, load_litellm
from skywave._support.tasks import in_background
from skywave.errors import SkywaveError


class HostedEngine(OnlineEngine):
    name = "The speech service"

    def identity(self, voice: Voice) -> str:
        return f"{self._settings.model} {voice.hosted}"

    async def _prepare(self) -> None:
        await load_litellm()

    async def _fetch(self, text: str, voice: Voice) -> bytes:
        route = Route(self._settings.model, self._settings.api_base)
        arguments = {
            **route.arguments(),
            **({} if voice.pace == 1 else {"speed": voice.pace}),
            "voice": voice.hosted,
            "input": text,
            "timeout": self._settings.timeout_seconds + 1,
            "max_retries": 0,
        }
        try:
            return await in_background(lambda: bytes(import_litellm().speech(**arguments).content))
        except Exception as error:  # Each provider's client raises its own types.
            raise _explain(error, route, voice) from None


def _explain(error: Exception, route: Route, voice: Voice) -> Exception:
    """The provider's own message is left out, since some quote the key."""
    status = getattr(error, "status_code", None)
    resume = "Then go on with: skywave generate --resume"
    if status in (401, 403) or "api_key" in str(error).lower():
        fix = (
            "Set the provider's API key in the environment." if route.may_receive_key else route.how_to_trust
        )
        return SkywaveError(f"The API key for {route.model} is missing or was refused.", f"{fix} {resume}")
    if isinstance(status, int) and (status in (408, 429) or status >= 500):
        wait = str((getattr(error, "litellm_response_headers", None) or {}).get("retry-after", ""))
        reason = "no connection" if "connection error" in str(error).lower() else f"status {status}"
        return PassingError(reason, int(wait) if wait.isdecimal() else 0)
    return SkywaveError(
        f'{route.model} would not speak in the voice "{voice.hosted}" ({status or type(error).__name__}).',
        f"Check the model under [sound.speech] in station.toml, and the DJ's hosted voice. {resume}",
    )
