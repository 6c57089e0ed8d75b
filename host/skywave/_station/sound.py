"""The [sound] table of station.toml."""

from skywave._station.reading import Section


class SoundSettings(Section):
    pass
