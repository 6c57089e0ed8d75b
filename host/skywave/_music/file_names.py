"""An untagged song's artist and title, from its file's name."""

import os
import re
import string
from collections.abc import Collection, Iterable
from pathlib import Path

from skywave._language.credits import TRACK_NUMBER, bare_title
from skywave._support.files import decode_text

_LEADING_NUMBER = re.compile(r"(\d{1,3})[\s._-]+(?=\D)")
_DASH = r"\s[-–—]\s"
_NEAR = 10


def printable_path(path: Path) -> str:
    """Names from old disks are not always UTF-8, and macOS writes accents apart from their letters."""
    return decode_text(os.fsencode(path))


def track_numbers(names: Iterable[str]) -> frozenset[int]:
    """Those that a folder's files begin with, if most of them do."""
    starts = [_LEADING_NUMBER.match(name) for name in names]
    numbers = [int(start[1]) for start in starts if start]
    return frozenset(numbers if 2 * len(numbers) > len(starts) else ())


def read_name(stem: str, neighbours: Collection[int] = ()) -> tuple[str, str]:
    """`neighbours` are its folder's track numbers. They tell "12 Twelfth Light" from "12 Red Kites"."""
    name = TRACK_NUMBER.sub("", stem)
    if name == stem and (start := _LEADING_NUMBER.match(stem)):
        is_in_series = any(0 < abs(int(start[1]) - number) <= _NEAR for number in neighbours)
        name = stem[start.end() :] if is_in_series else stem
    if " " not in name:
        name = _from_slug(name, is_numbered=name != stem)
    name = " ".join(re.sub(r"-[\w-]{11}$|_", _spaced, name).split())
    if not re.search(_DASH, bare_title(name)):  # In "Title - 2011 Remaster" there is no artist.
        return "", name
    parts = re.split(_DASH, name)
    # In "Artist - Album - 07 - Title" the number marks where the title begins.
    numbers = [n for n, part in enumerate(parts[1:-1], 1) if part.isdigit() and len(part) <= 2]
    return parts[0], " - ".join(parts[numbers[0] + 1 if numbers else 1 :])


def _spaced(found: re.Match[str]) -> str:
    """A video's id keeps its underscores, so that it is known for one when the title is said."""
    return found[0] if bare_title(f"A{found[0]}") == "A" else found[0].replace("_", " ")


def _from_slug(slug: str, is_numbered: bool) -> str:
    """Such as "ada_vale-fourth_light"."""
    parts = re.split(r"_?-+_?", slug)
    if "_" not in slug:
        return string.capwords(" ".join(parts)) if is_numbered and slug.islower() and parts[1:] else slug
    if "_-_" not in slug and len(parts) == 2 and (is_numbered or all("_" in part for part in parts)):
        slug = "_-_".join(parts)
    return string.capwords(slug.replace("_", " ")) if slug.islower() else slug
