"""The speech engines, behind one interface."""

from skywave._audio.engines.base import SpeechEngine
from skywave._audio.engines.edge import EdgeEngine
from skywave._audio.engines.hosted import HostedEngine
from skywave._audio.engines.piper import PiperEngine
from skywave._records.voice import Engine
from skywave._station.station import Station
from skywave._support.progress import Reporter


def make_engines(station: Station, reporter: Reporter) -> dict[Engine, SpeechEngine]:
    """Nothing is loaded or contacted until an engine first speaks."""
    return {
        "piper": PiperEngine(station, reporter),
        "edge": EdgeEngine(station.settings.sound.speech, reporter),
        "hosted": HostedEngine(station.settings.sound.speech, reporter),
    }
