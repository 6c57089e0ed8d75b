"""Lists of phrases, in a short notation, that are quick to look for in a sentence.

Semicolons part the phrases, and spaces their words. Letter case and hyphens do not count, and a
contraction is the same as its words.

    fog|sea_mist   one of these                 ^    a clause begins
    [very]         may be left out              $    a clause ends
    writ*          begins so (4+ letters)       .    the sentence ends
    ~2             up to two words              ...  anything
    !of|in         none of these comes next     #    a number
    <my|our        none of these came before

A phrase is tried only on a sentence that has its words, so a long list costs little more than a short one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from skywave._language.numbers import in_words, terms
from skywave._language.sentences import sentences
from skywave._language.words import fold, word_set

KEY_LETTERS = 4
_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s'\"-]|^-+$")
_IRREGULAR = {"can't": "can not", "cannot": "can not", "won't": "will not", "let's": "let us"}
_ENDINGS = {"n't": "not", "'ll": "will", "'m": "am", "'re": "are", "'ve": "have", "'d": "would", "'s": "'s"}
_TAKE_IS = word_set("it that here there he she what how who where")
_NUMBER = rf"(?:\d+|{'|'.join(in_words(n) for n in (*range(1, 20), *range(20, 100, 10)))}|hundred) "
_MARKS = {
    "^": r"(?<=[^\w ] )",
    "$": r"(?![\w'])",
    ".": r"(?=\W*\Z)",
    "...": r"(?:\S+ )*?",
    "#": rf"(?:a (?=hundred))?(?:{_NUMBER})(?:(?:(?<=hundred )and )?{_NUMBER})*",
}
_EVERYWHERE = word_set("""
    a am an and are as at be but by can do for from had has have he her his i if in is it me my no not of on
    one or she so that the there they this to up us was we what will with would you your
""")


class Line(NamedTuple):
    """A sentence, or part of one."""

    text: str
    spaced: str
    """As phrases are matched: a stop, then each word or mark with a space after it."""
    keys: frozenset[str]


@lru_cache(maxsize=256)
def line_of(text: str) -> Line:
    # A space at a time is quicker than a pattern, and most words have been read before.
    pieces = list(map(_read_piece, text.split()))
    spaced = "".join([words for words, _ in pieces])
    return Line(text, f". {spaced}", frozenset().union(*[keys for _, keys in pieces]))


@lru_cache(maxsize=16)
def lines_of(text: str) -> tuple[Line, ...]:
    return tuple(map(line_of, sentences(text)))


@lru_cache(maxsize=32768)
def _read_piece(piece: str) -> tuple[str, frozenset[str]]:
    tokens = list(map(_read, _TOKEN.findall(fold(piece))))
    return "".join(words for words, _ in tokens), frozenset().union(*(keys for _, keys in tokens))


@lru_cache(maxsize=16384)
def _read(token: str) -> tuple[str, frozenset[str]]:
    words = _IRREGULAR.get(token, token).split()
    if len(words) == 1 and (ending := next(filter(token.endswith, _ENDINGS), None)):
        stem = token.removesuffix(ending)
        words = [stem, "is" if ending == "'s" and stem in _TAKE_IS else _ENDINGS[ending]]
    keys = {*words, *(f"{word[:KEY_LETTERS]}*" for word in words)}
    is_a_number = token[0].isdecimal() or "".join(terms(token)).isdecimal()
    return "".join(f"{word} " for word in words), frozenset(keys | {"#"} if is_a_number else keys)


class Found(NamedTuple):
    words: str
    start: int
    end: int
    line: Line

    @property
    def before(self) -> Line:
        return line_of(self.line.spaced[2 : self.start])

    @property
    def after(self) -> Line:
        return line_of(self.line.spaced[self.end :])

    def is_in(self, text: str) -> bool:
        return f" {self.words} " in line_of(text).spaced


class _Phrase:
    def __init__(self, notation: str) -> None:
        self._slots = notation.split()
        choices = (slot.split("|") for slot in self._slots if slot[0] not in "[~!<")
        keys = ([_key(choice) for choice in each] for each in choices)
        self.needs = sorted((frozenset(each) for each in keys if all(each)), key=_how_common)
        """A sentence with the phrase has a key from each of these. The rarest is first."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?<= ){''.join(map(_slot_pattern, self._slots))}")


class Phrases:
    def __init__(self, notation: str) -> None:
        self._notation = notation

    @cached_property
    def _by_key(self) -> dict[str, list[_Phrase]]:
        by_key = defaultdict(list)
        for each in filter(str.strip, re.sub(r"\|\s+", "|", self._notation).split(";")):
            phrase = _Phrase(each)
            for key in phrase.needs[0]:
                by_key[key].append(phrase)
        return dict(by_key)

    @cached_property
    def _keys(self) -> frozenset[str]:
        return frozenset(self._by_key)

    def found(self, line: Line) -> list[Found]:
        """In order. Of those that overlap, the first and longest."""
        if self._keys.isdisjoint(line.keys):
            return []
        found: list[Found] = []
        for start, negated_end in sorted(self._spans(line)):
            if not found or start >= found[-1].end:
                found.append(Found(line.spaced[start:-negated_end].strip(), start, -negated_end, line))
        return found

    def _spans(self, line: Line) -> Iterator[tuple[int, int]]:
        for phrase in {phrase for key in self._keys & line.keys for phrase in self._by_key[key]}:
            if not any(map(line.keys.isdisjoint, phrase.needs)):
                for match in phrase.pattern.finditer(line.spaced):
                    yield match.start(), -match.end()


def _words(choice: str) -> list[str]:
    parts = choice.replace("-", "_").split("_")
    return [word for part in parts for word in (_read(part)[0].split() if "'" in part[1:] else [part])]


def _key(choice: str) -> str:
    """Empty for a choice that needs no word."""
    words = [word for word in _words(choice) if word == "#" or word not in _MARKS]
    word = max(words, key=lambda word: (word not in _EVERYWHERE, len(word)), default="")
    return f"{word[:KEY_LETTERS]}*" if word.endswith("*") else word


def _how_common(keys: frozenset[str]) -> tuple[int, int]:
    return sum(key in _EVERYWHERE or len(key) < 2 for key in keys), len(keys)


def _slot_pattern(slot: str) -> str:
    if slot[0] == "~":
        return rf"(?:[\w']+ ){{0,{slot[1:]}}}?"
    choices = ["".join(map(_word_pattern, _words(choice))) for choice in slot.strip("[]!<").split("|")]
    if slot[0] == "<":
        return "".join(f"(?<! {choice})" for choice in choices)
    return f"(?{'!' if slot[0] == '!' else ':'}{'|'.join(choices)}){'?' * (slot[0] == '[')}"


def _word_pattern(word: str) -> str:
    return _MARKS.get(word) or (rf"{word[:-1]}\w* " if word.endswith("*") else f"{re.escape(word)} ")
