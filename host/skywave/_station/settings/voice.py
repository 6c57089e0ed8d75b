"""A [voice] table, with a key for each speech engine."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, create_model, model_validator

from skywave._records.voice import Colour, Voice
from skywave._speech.registry import ENGINES
from skywave._station.reading import AnyCase, Section

SLOWEST, FASTEST = 0.5, 2.0

# Type checkers cannot follow types that are made from a list.
if TYPE_CHECKING:
    EngineName = str

    class _VoiceNames(Section): ...
else:
    EngineName = Literal[tuple(ENGINES)]
    _VoiceNames = create_model(
        "_VoiceNames", __base__=Section, **{name: (str, engine.voices[0]) for name, engine in ENGINES.items()}
    )


class VoiceSettings(_VoiceNames, Voice):
    pace: float = Field(1.0, ge=SLOWEST, le=FASTEST)
    colour: AnyCase[Colour] = "clean"
    fallback: AnyCase[EngineName] | None = None

    @model_validator(mode="before")
    @classmethod
    def _like_the_piper_voice(cls, given: Any) -> Any:
        names = {key.strip().lower(): name for key, name in given.items()} if isinstance(given, dict) else {}
        if "piper" not in names:
            return given
        unset = (engine for name, engine in ENGINES.items() if engine.in_place_of and name not in names)
        return given | {engine.name: engine.default_voice(names["piper"]) for engine in unset}


ANNOUNCER = VoiceSettings.model_validate({name: engine.announcer for name, engine in ENGINES.items()})
