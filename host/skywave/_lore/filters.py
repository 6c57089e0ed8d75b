"""What one DJ may know."""

import re
from collections.abc import Sequence

from skywave._language.names import bare, is_same_region
from skywave._language.years import is_later
from skywave._lore.extract.chunks import Chunk
from skywave._lore.extract.fiction import ABOUT_A_WORK
from skywave._lore.forbidden import knowing_other_names
from skywave._lore.index.chroma import Where, where
from skywave._lore.page import PageSummary
from skywave._station.censor import Censor
from skywave._station.dj import Dj

_WORD = re.compile(r"\w+")

Name = tuple[str, ...]


class DjFilter:
    """With no DJ it is the owner's, and hides nothing."""

    def __init__(self, dj: Dj | None, pages: Sequence[PageSummary]) -> None:
        self._year = dj.year if dj else None
        self._region = dj.region if dj else None
        self._secrets = dj.knowledge.secrets if dj else True
        self._year_in_words = dj.year_in_words if dj else ""
        self._censor = Censor(knowing_other_names(dj, pages)) if dj else None
        self._unknown = _UnknownNames(pages, self._year, dj.region if dj else None)

    @property
    def where(self) -> Where | None:
        """The part that ChromaDB can apply."""
        return where(self._year, self._secrets)

    def admits(self, year: int | None, secret: bool) -> bool:
        """What `where` would say."""
        return not self._is_later(year) and (self._secrets or not secret)

    def reason_to_hide(self, chunk: Chunk) -> str:
        """Empty for a chunk that the DJ may know."""
        if not self.admits(chunk.year, chunk.secret):
            return f"are from after {self._year_in_words}" if self._is_later(chunk.year) else "are secret"
        if self._censor and self._censor.subject_in(f"{chunk.embedded_text} {chunk.region or ''}"):
            return "mention a forbidden subject"
        return "name a later page or a game" if self._unknown.occur_in(chunk.embedded_text) else ""

    def is_hearsay(self, chunk: Chunk) -> bool:
        return bool(self._region and chunk.region and not is_same_region(chunk.region, self._region))

    def _is_later(self, year: int | None) -> bool:
        return is_later(year, self._year)


def _words(name: str) -> Name:
    return tuple(_WORD.findall(bare(name)))


class _UnknownNames:
    """The subjects of pages from after a DJ's year, and the titles of games.

    An undated page that says "the road now leads to New Harbour" names no year, but it names the future.
    """

    def __init__(self, pages: Sequence[PageSummary], year: int | None, region: str | None) -> None:
        unknown, known = set(), {_words(region or ""), ()}
        for page in pages:
            facts, name = page.facts, _words(page.name)
            is_to_come = is_later(facts.year, year)
            if facts.excluded == ABOUT_A_WORK:
                is_distinct = len(name) > 1
            else:
                is_distinct = facts.kind != "other" or sum(word[0].isupper() for word in name) > 1
            if not is_to_come and not facts.excluded:
                known.update((name, *map(_words, facts.aliases)))
            elif is_distinct and (is_to_come or facts.excluded == ABOUT_A_WORK):
                unknown.add(name)
                unknown.update(words for words in map(_words, facts.aliases) if len(words) > 1)
        self._names = unknown - known
        self._by_first_word: dict[str, set[int]] = {}
        for name in self._names:
            self._by_first_word.setdefault(name[0], set()).add(len(name))

    def occur_in(self, text: str) -> bool:
        words = _WORD.findall(text) if self._names else []
        return any(
            tuple(words[start : start + length]) in self._names
            for start, word in enumerate(words)
            for length in self._by_first_word.get(word, ())
        )
