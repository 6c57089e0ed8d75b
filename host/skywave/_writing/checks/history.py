"""What has aired lately, to tell whether a script would be a repeat."""

from collections import deque

from skywave._language.turns import words_of
from skywave._language.words import plain_words, word_runs
from skywave._records.base import DAY_SECONDS
from skywave._records.brief import Brief
from skywave._writing.checks.rules import Problem

RUN_WORDS = 5
PASSAGE_SECONDS = 7 * DAY_SECONDS
SCRIPT_SECONDS = 60 * DAY_SECONDS
# A script repeats a passage when this share of its five-word runs has aired, or this many in a row.
REPEATED_SHARE = 0.15
REPEATED_IN_A_ROW = 8

# One wording for every repeat: which earlier script was matched first must not change the next prompt.
REPEAT = Problem("repeat", "That wording has aired before. Open differently, and put it in new words.")


class _Recent:
    """Hashes, each remembered for a span of air time."""

    def __init__(self, seconds: int) -> None:
        self._seconds = seconds
        self._last_aired: dict[int, int] = {}
        self._order: deque[tuple[int, list[int]]] = deque()

    def aired(self, keys: list[int], at: int) -> list[bool]:
        since = at - self._seconds
        return [self._last_aired.get(key, since) > since for key in keys]

    def add(self, keys: list[int], at: int) -> None:
        self._last_aired.update(dict.fromkeys(keys, at))
        self._order.append((at, keys))
        while self._order[0][0] <= at - self._seconds:
            aired, old = self._order.popleft()
            for key in old:
                if self._last_aired.get(key) == aired:
                    del self._last_aired[key]


class History:
    """Takes scripts in air order. Adding one can turn a later draft into a repeat, and never the reverse."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._scripts = _Recent(SCRIPT_SECONDS)
        self._openings = _Recent(PASSAGE_SECONDS)
        self._runs = _Recent(PASSAGE_SECONDS)

    def add(self, text: str, brief: Brief) -> None:
        if brief.kind not in ("time", "show"):
            words = plain_words(words_of(text, brief.names))
            runs = _runs(words)
            self._scripts.add([hash(tuple(words))], brief.at)
            self._openings.add(runs[:1], brief.at)
            self._runs.add(runs, brief.at)

    def staleness(self, text: str, brief: Brief) -> float:
        """0 for all new words, 1 or more for a repeat. Time checks are bound to repeat, and score 0."""
        if brief.kind == "time":
            return 0
        words = plain_words(words_of(text, brief.names))
        if any(self._scripts.aired([hash(tuple(words))], brief.at)):
            return float("inf")
        runs = _runs(words)
        rationed = set(_runs(plain_words(brief.catchphrase or "")))
        aired = self._runs.aired([run for run in runs if run not in rationed], brief.at)
        longest = streak = 0
        for was_aired in aired:
            streak = streak + 1 if was_aired else 0
            longest = max(longest, streak)
        passage = max(sum(aired) / max(len(aired), 1) / REPEATED_SHARE, longest / REPEATED_IN_A_ROW)
        return passage + sum(self._openings.aired([run for run in runs[:1] if run not in rationed], brief.at))


def _runs(words: list[str]) -> list[int]:
    return list(map(hash, word_runs(words, RUN_WORDS)))
