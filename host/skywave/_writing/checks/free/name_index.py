"""Finding any of a great many names in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from skywave._language.words import any_of
from skywave._writing.checks.free.phrases import Line, line_of


class NameIndex:
    """A wiki or a music collection may have thousands, so each is kept under its longest word."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for name in filter(None, names):
            self._by_word[max(line_of(name).spaced.split(), key=len)].add(name)
        self._words = frozenset(self._by_word)

    def found(self, line: Line) -> list[re.Match[str]]:
        """As they are spelled. The longer of two that overlap is the one."""
        if self._words.isdisjoint(line.keys):
            return []
        names = frozenset(name for name in self.like(line) if name in line.text)
        return list(_pattern(names).finditer(line.text)) if names else []

    def like(self, line: Line) -> list[str]:
        """Those that it may have, in any letter case."""
        return sorted(name for word in self._words & line.keys for name in self._by_word[word])


@lru_cache(maxsize=1024)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    return re.compile(any_of(names))
