"""Telling whether an item is nearly one that is already there."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel

from skywave._language.grammar import expand
from skywave._language.words import plain_words, word_runs

_RUN_WORDS = 5
_STEM_LETTERS = 5
# Shorter texts are alike only if they are the same.
_FEWEST_STEMS = 6
_SHARED_STEMS = 0.55
_SHARED_RUNS = 0.4
_LABELS = ("id", "sources", "when", "region", "dj", "like", "keywords", "timeline", "job", "changes")


class Likeness:
    def __init__(self) -> None:
        self._whole: set[tuple[str, ...]] = set()
        self._runs: set[tuple[str, ...]] = set()
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        self._sizes: list[int] = []

    def add(self, text: str) -> None:
        words = _words(text)
        if tuple(words) not in self._whole:
            self._whole.add(tuple(words))
            self._runs.update(word_runs(words, _RUN_WORDS))
            stems = _stems(words)
            for stem in stems:
                self._holders[stem].append(len(self._sizes))
            self._sizes.append(len(stems))

    def has(self, text: str) -> bool:
        """The same words in another order, or much of the same wording."""
        words = _words(text)
        stems = _stems(words)
        if tuple(words) in self._whole or len(stems) < _FEWEST_STEMS:
            return tuple(words) in self._whole
        runs = word_runs(words, _RUN_WORDS)
        shared = Counter(holder for stem in stems for holder in self._holders.get(stem, ()))
        return sum(run in self._runs for run in runs) >= _SHARED_RUNS * len(runs) or any(
            count >= _SHARED_STEMS * (len(stems) + self._sizes[holder] - count)
            for holder, count in shared.items()
        )


def texts_in(value: object) -> Iterator[str]:
    """One wording of each text in an entry, or in a table of them."""
    if isinstance(value, str):
        with suppress(ValueError):
            value = expand(value, 0, lambda placeholder: placeholder.name)
        yield value.replace("*", "")
    elif isinstance(value, BaseModel | dict):
        for name, child in dict(value).items():
            if name not in _LABELS:
                yield from texts_in(child)
    elif isinstance(value, tuple | list):
        for child in value:
            yield from texts_in(child)


def _words(text: str) -> list[str]:
    words = plain_words(text)
    return words[1:] if words[:1] == ["the"] else words


def _stems(words: list[str]) -> set[str]:
    return {word[:_STEM_LETTERS] for word in words if len(word) > 3}
