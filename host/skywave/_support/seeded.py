"""Chance that is the same in every process, and on every run with the same seed."""

import random
import zlib
from functools import lru_cache


def salt_of(*parts: object) -> int:
    """A hash that is the same in every process."""
    return zlib.crc32("\0".join(map(str, parts)).encode(errors="replace"))


def mix(salt: int, number: int) -> int:
    value = (salt * 0x9E3779B97F4A7C15 + number * 0xC2B2AE3D27D4EB4F + 1) % 2**64
    value = (value ^ value >> 31) * 0xBF58476D1CE4E5B9 % 2**64
    return (value ^ value >> 29) >> 8


def deal(size: int, use: int, salt: int) -> int:
    """The card for a deck's `use`, from 0. Each comes once a round, in about the same place."""
    round_number, position = divmod(use, size)
    width = min(6, (size + 1) // 2)
    start = position - position % width
    shift = mix(salt + start, round_number)
    return _shuffled(size, salt)[start + (position + shift) % min(width, size - start)]


@lru_cache(maxsize=2048)
def _shuffled(size: int, salt: int) -> list[int]:
    return random.Random(salt).sample(range(size), size)
