"""How much speech a run's links add, for `--dry-run`."""

import statistics
from collections.abc import Sequence

from skywave._records.base import DAY_SECONDS, HOUR_SECONDS
from skywave._records.programme import blocks_in
from skywave._records.song import Song
from skywave._rendering.link_words import recordings_needed
from skywave._rendering.links import longest_away
from skywave._station.dj import Dj
from skywave._station.station import Station

PART_SECONDS, PART_CHARACTERS = 4.3, 57
# Adverts are not the DJ's.
_DJS_SHARE_OF_BREAKS = 0.85


def link_parts(station: Station, dj: Dj, songs: Sequence[Song], hours: Sequence[int], breaks: int) -> float:
    """The recordings that those hours' links need, with so many breaks in each."""
    song = blocks_in(statistics.mean(song.seconds for song in songs))
    spells = max(1, breaks * _DJS_SHARE_OF_BREAKS)
    songs_in_spell = blocks_in(HOUR_SECONDS) / spells / song
    links = 0.0
    for hour in hours:
        if (away := longest_away(station, hour)) and station.presenter(dj, hour):
            # On average half a song's time goes unused before a link, and the break spares the last one.
            songs_apart = max(1, away / song - 0.5)
            links += spells * max(0, (songs_in_spell - 1) / songs_apart - 0.25)
    return recordings_needed(links, len(songs), len(hours) * HOUR_SECONDS / DAY_SECONDS)
