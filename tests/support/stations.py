"""Changes that tests make to a new station."""

from skywave._station.revising import revise_settings
from skywave._station.station import load_station


def without_links(station):
    revise_settings(station.root, talk="quiet", running_order={"monologue": 3, "caller": 3})
    return load_station(station.root)
