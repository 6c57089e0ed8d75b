"""edge-tts: Microsoft Edge's read-aloud voices, over the internet."""

import os

from skywave._records.voice import Voice
from skywave._speech.online import OnlineEngine
from skywave._support.retries import Fault
from skywave.errors import InputError

ADDRESS_VARIABLE = "SKYWAVE_EDGE_URL"


class EdgeEngine(OnlineEngine):
    label = "edge-tts (online)"
    service = "edge-tts"
    hint = "For `--voice edge`. `edge-tts --list-voices` names them."
    voices = ("en-US-AriaNeural", "en-US-GuyNeural", "en-GB-SoniaNeural", "en-GB-RyanNeural")
    announcer = "en-US-ChristopherNeural"
    cast = (
        "en-US-JennyNeural",
        "en-US-GuyNeural",
        "en-GB-SoniaNeural",
        "en-GB-RyanNeural",
        "en-IE-EmilyNeural",
    )

    def speaks_english(self, voice: Voice) -> bool:
        return self.voice_name(voice).lower().startswith("en-")

    async def _fetch(self, text: str, voice: Voice) -> bytes:
        import aiohttp
        from edge_tts import communicate, constants, exceptions

        name = self.voice_name(voice)
        address = os.environ.get(ADDRESS_VARIABLE) or constants.WSS_URL
        # The client has no setting for this, and appends its own parameters with "&".
        vars(communicate)["WSS_URL"] = address if "?" in address else f"{address}?"
        try:
            request = communicate.Communicate(text, name, rate=f"{round((voice.pace - 1) * 100):+d}%")
        except ValueError:
            raise InputError(
                f'"{name}" is not the name of an edge-tts voice.',
                'Use a name such as "en-US-AriaNeural"; edge-tts --list-voices shows them all.',
            ) from None
        audio, finished = [], False
        try:
            async for chunk in request.stream():
                if chunk["type"] == "audio":
                    audio.append(chunk["data"])
            # A connection closed in mid-speech ends the stream quietly; only a finished turn clears this.
            finished = request.state["chunk_audio_bytes"] == 0
        except aiohttp.ClientResponseError as error:
            raise Fault(f"status {error.status}", passing=True, rate_limit=error.status == 429) from error
        except (aiohttp.ClientError, exceptions.EdgeTTSException, OSError) as error:
            raise Fault(type(error).__name__, passing=True) from error
        if not finished:
            raise Fault("the connection closed in mid-speech", passing=True)
        return b"".join(audio)
