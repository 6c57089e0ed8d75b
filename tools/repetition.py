"""How much a run of scripts repeats itself: lower-cased words, counted against all earlier segments."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Repetition(NamedTuple):
    openings: float
    """The share of segments that begin with the same five words as an earlier one."""
    five_grams: float
    """The share of all 5-grams that an earlier segment had."""

    def __str__(self) -> str:
        return f"{self.openings:.1%} repeated openings, {self.five_grams:.1%} repeated 5-grams"


def five_grams(text: str) -> list[tuple[str, ...]]:
    words = re.findall(r"\w+(?:'\w+)*", text.lower().replace("’", "'"))
    return [tuple(words[n : n + 5]) for n in range(len(words) - 4)]


def measure(texts: Iterable[str]) -> Repetition:
    openings: set[tuple[str, ...]] = set()
    heard: set[tuple[str, ...]] = set()
    segments = repeated_openings = total = repeated = 0
    for text in texts:
        grams = five_grams(text)
        segments += 1
        total += len(grams)
        repeated += sum(gram in heard for gram in grams)
        repeated_openings += any(gram in openings for gram in grams[:1])
        openings.update(grams[:1])
        heard.update(grams)
    return Repetition(repeated_openings / max(segments, 1), repeated / max(total, 1))
