"""A pack's tunes.toml: what the built-in tunes are called in its world."""

from skywave._packs.entries import Name, VersionedFile
from skywave._station.reading import Section, read_toml
from skywave._station.settings.genres import Genre, pack_folder


class TuneName(Section):
    title: Name
    artist: Name


class TunesFile(VersionedFile):
    tunes: tuple[TuneName, ...]


def tune_names(genre: Genre) -> tuple[TuneName, ...]:
    return read_toml(pack_folder(genre) / "tunes.toml", TunesFile).tunes
