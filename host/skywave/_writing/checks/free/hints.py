"""A forbidden subject that a free script names only in part, or by a word made from its name."""

import re
from collections.abc import Iterator

from skywave._language.mentions import mentions
from skywave._language.names import bare, is_title, names_nobody
from skywave._language.words import fold, is_common, plain_words
from skywave._station.dj import Dj
from skywave._writing.checks.free.name_index import NameIndex
from skywave._writing.checks.free.phrases import lines_of
from skywave._writing.checks.problem import FORBIDDEN, Problem

# Shorter words make too many others: "ward" and "warder".
SHORTEST_ROOT = 6
SHORTEST_PART = 4
_ENDINGS = ("er", "ers", "ic", "ist", "ists", "ary", "aries", "naire", "naires")


class Hints:
    def __init__(self, dj: Dj, standing: str) -> None:
        """A word that `standing` has, being in every prompt, is never one."""
        self._by_part: dict[str, str] = {}
        self._by_made_word: dict[str, str] = {}
        sayable = f"{standing} . {' . '.join(dj.knowledge.sayable)}"
        for subject in dj.knowledge.forbidden:
            for part in re.findall(rf"[A-Z][a-z]{{{SHORTEST_PART - 1},}}", bare(subject)):
                if not (is_title(part) or names_nobody(fold(part)) or mentions(sayable, part, exactly=True)):
                    self._by_part[part] = subject
            words = plain_words(bare(subject))
            if words and len(words[-1]) >= SHORTEST_ROOT and (len(words) == 1 or "'" in words[-2]):
                made = (f"{words[-1].rstrip('ey')}{ending}" for ending in _ENDINGS)
                self._by_made_word |= {word: subject for word in made if not mentions(sayable, word)}
        self._parts = NameIndex(self._by_part)

    def problems(self, text: str, told: str) -> Iterator[Problem]:
        for line in lines_of(text):
            parts = (each[0] for each in self._parts.found(line) if _stands_alone(each))
            for word in (*parts, *sorted(self._by_made_word.keys() & line.keys)):
                if not mentions(told, word):
                    yield FORBIDDEN._replace(words=self._by_part.get(word) or self._by_made_word[word])


def _stands_alone(part: re.Match[str]) -> bool:
    """As a name, and not as the start of a sentence or a part of another name."""
    before, after = part.string[: part.start()], part.string[part.end() :]
    if re.match(r" [A-Z\d]| of [A-Z]", after) or re.search(r"\w [A-Z]\w* $", before):
        return False
    return bool(re.search(r"[\w,] $", before)) or not is_common(fold(part[0]))
