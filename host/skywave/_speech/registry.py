"""The one list of engines, and what follows from it."""

from collections.abc import Sequence
from importlib import import_module

from skywave._records.voice import Voice
from skywave._speech.engine import SpeechEngine
from skywave._speech.engines import ENGINE_NAMES
from skywave._support.suggest import suggest
from skywave.errors import InputError

DEFAULT_ENGINE = "piper"


def _engine_in(name: str) -> type[SpeechEngine]:
    found = vars(import_module(f"skywave._speech.engines.{name}")).values()
    classes = (each for each in found if isinstance(each, type) and issubclass(each, SpeechEngine))
    return next(each for each in classes if getattr(each, "name", None) == name)


ENGINES = {name: _engine_in(name) for name in sorted(ENGINE_NAMES, key=lambda name: name != DEFAULT_ENGINE)}


def engine_named(typed: str) -> type[SpeechEngine]:
    if engine := ENGINES.get(typed.strip().lower()):
        return engine
    raise InputError(f'There is no voice engine "{typed}".', suggest(typed, ENGINES))


def with_cast(given: Sequence[Voice | None]) -> list[Voice]:
    """Each speaker who has no voice gets, in every engine, one that nobody else has."""
    spare = {}
    for name, engine in ENGINES.items():
        taken = {engine.voice_name(voice) for voice in given if voice}
        spare[name] = iter([*(each for each in engine.cast if each not in taken), *engine.cast * len(given)])
    return [voice or Voice.model_validate({name: next(spare[name]) for name in spare}) for voice in given]
