"""Changes that tests make to a new station."""

from skywave._station.creation import editing_settings
from skywave._station.station import load_station


def without_links(station):
    with editing_settings(station.root) as settings:
        settings.update(talk="quiet", running_order={"monologue": 3, "caller": 3})
    return load_station(station.root)
