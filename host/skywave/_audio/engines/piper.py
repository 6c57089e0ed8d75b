# MOVED
from functools import partial
from pathlib import Path

from skywave._audio.station_files import inside_station
from skywave._speech.engines import piper
from skywave._station.station import Station
from skywave._support.progress import SILENT, Reporter


def voice_files(station: Station, name: str, reporter: Reporter = SILENT) -> tuple[Path, Path]:
    return piper.voice_files(name, partial(inside_station, station), reporter)
