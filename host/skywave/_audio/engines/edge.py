"""edge-tts: Microsoft Edge's read-aloud voices, over the internet."""

import os

from skywave._audio.engines.online import OnlineEngine, PassingError
from skywave._records.voice import Voice
from skywave.errors import InputError

ADDRESS_VARIABLE = "SKYWAVE_EDGE_URL"


class EdgeEngine(OnlineEngine):
    name = "edge-tts"

    def identity(self, voice: Voice) -> str:
        return voice.edge

    async def _fetch(self, text: str, voice: Voice) -> bytes:
        import aiohttp
        from edge_tts import communicate, constants, exceptions

        address = os.environ.get(ADDRESS_VARIABLE) or constants.WSS_URL
        # The client has no setting for this, and appends its own parameters with "&".
        vars(communicate)["WSS_URL"] = address if "?" in address else f"{address}?"
        try:
            request = communicate.Communicate(text, voice.edge, rate=f"{round((voice.pace - 1) * 100):+d}%")
        except ValueError:
            raise InputError(
                f'"{voice.edge}" is not the name of an edge-tts voice.',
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
            raise PassingError(f"status {error.status}") from error
        except (aiohttp.ClientError, exceptions.EdgeTTSException, OSError) as error:
            raise PassingError(type(error).__name__) from error
        if not finished:
            raise PassingError("the connection closed in mid-speech")
        return b"".join(audio)
