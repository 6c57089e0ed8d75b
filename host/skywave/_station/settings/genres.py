"""The packs that come with Skywave, one of which a station names as its `genre`."""

from pathlib import Path
from typing import Literal, get_args

Genre = Literal["plain", "wasteland", "starship", "fantasy", "village"]
GENRES: tuple[Genre, ...] = get_args(Genre)


def pack_folder(genre: Genre) -> Path:
    return Path(__file__).parents[2] / "_packs" / genre


def packs_of(genre: Genre) -> tuple[Genre, ...]:
    """From the bottom up. The village is whole by itself."""
    return (genre,) if genre in ("plain", "village") else ("plain", genre)
