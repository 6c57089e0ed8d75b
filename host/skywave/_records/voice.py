"""How someone sounds."""

from typing import Literal

from skywave._records.base import Record

Engine = Literal["piper", "edge", "hosted"]


class Voice(Record):
    piper: str = "en_US-ljspeech-medium"
    """A voice of rhasspy/piper-voices, or the path of an .onnx file in the station folder."""
    edge: str = "en-US-AriaNeural"
    hosted: str = "alloy"
    """A voice of the station's litellm speech model."""
    pace: float = 1.0
    colour: Literal["clean", "am"] = "clean"
    fallback: Engine | None = None
    """The engine that takes over in an outage. With none, the run stops and the voice never changes."""
