"""Which weather a new DJ gets, since nothing in a DJ's own file says."""

import json
from typing import get_args

from skywave._packs.material import load_material
from skywave._packs.world_file import Climate
from skywave._station.dj import Dj
from skywave._station.station import Station
from skywave._world.setting import home_first
from skywave.errors import InputError


def climate_note(station: Station, dj: Dj) -> str:
    try:
        world = load_material(station, dj).world
    except InputError as error:  # The DJ is written, and the fault is another file's.
        return f"Climate: not known. {error}"
    if not world.skies:
        return "Climate: none, since this station has no skies."
    home = home_first(world.regions, dj)[0]
    climate = f"{home.climate}, {'southern' if home.southern else 'northern'} seasons"
    choices = ", ".join(get_args(Climate))
    if home in world.regions and dj.region:
        return f"Climate: {climate}, as [[regions]] in world/ has it for {home.name}. The choices: {choices}."
    if home in world.regions:
        return (
            f"Climate: assumed {climate}, as in {home.name}, since {dj.name} has no region. "
            f"To change it, set region in djs/{dj.id}.toml."
        )
    return (
        f"Climate: assumed {climate}. To change it, put this in world/regions.toml:\n"
        f"    [[regions]]\n    name = {json.dumps(home.name, ensure_ascii=False)}\n"
        f'    climate = "arid"  # {choices}\n    southern = false'
    )
