"""Where an imported card's DJ and lorebook go."""

import itertools
import json
from pathlib import Path

from skywave._djs.card import Card
from skywave._djs.files import new_dj_path
from skywave._station.station import Station
from skywave._support.files import write_atomically


def path_for(station: Station, card: Card) -> Path:
    """Two cards may be one person in two moods, which only their labels tell apart."""
    is_here = any((dj.name, dj.character) == (card.dj.name, card.dj.character) for dj in station.djs)
    return new_dj_path(station, card.dj.name if is_here else card.label)


def save_lorebook(station: Station, card: Card, dj_id: str) -> Path:
    """In lore/, which every run reads."""
    names = (f"{dj_id}-lorebook{f'-{number}' if number > 1 else ''}.json" for number in itertools.count(1))
    path = next(path for name in names if not (path := station.child("lore") / name).exists())
    book = {"name": card.dj.name, "character_book": card.lorebook}
    write_atomically(path, json.dumps(book, indent=2, ensure_ascii=False).encode(errors="ignore"))
    return path
