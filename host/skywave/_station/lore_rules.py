"""The [lore] table of station.toml."""

from skywave._station.reading import Section


class LoreRules(Section):
    pass
