"""Names that would give the future away, or the fiction."""

import re
from collections.abc import Sequence

from skywave._lore.catalogue import Listed
from skywave._lore.fiction import ABOUT_A_WORK
from skywave._lore.limits import Limits

_WORD = re.compile(r"\w+")

Name = tuple[str, ...]


def _words(name: str) -> Name:
    return tuple(_WORD.findall(re.sub(r"(?i)^the ", "", name)))


class UnknownNames:
    """The subjects of pages from after a DJ's year, and the titles of games.

    An undated page that says "the road now leads to New Harbour" names no year, but it names the future.
    """

    def __init__(self, pages: Sequence[Listed], limits: Limits) -> None:
        unknown, known = set(), {_words(limits.region or "")}
        for page in pages:
            facts, name = page.facts, _words(page.name)
            is_later = bool(limits.year and facts.year and facts.year > limits.year)
            if facts.excluded == ABOUT_A_WORK:
                is_distinct = len(name) > 1
            else:
                is_distinct = facts.kind != "other" or sum(word[0].isupper() for word in name) > 1
            if not is_later and not facts.excluded:
                known.add(name)
            elif is_distinct and (is_later or facts.excluded == ABOUT_A_WORK):
                unknown.add(name)
        self.names = sorted(name for name in unknown - known if name)
        self._by_first_word: dict[str, set[int]] = {}
        for name in self.names:
            self._by_first_word.setdefault(name[0], set()).add(len(name))
        self._unknown = set(self.names)

    def occur_in(self, text: str) -> bool:
        words = _WORD.findall(text) if self.names else []
        return any(
            tuple(words[start : start + length]) in self._unknown
            for start, word in enumerate(words)
            for length in self._by_first_word.get(word, ())
        )
