"""The [running_order] table of station.toml."""

from skywave._station.reading import Section


class RunningOrder(Section):
    pass
