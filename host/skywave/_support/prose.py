"""Small tools for plain text."""

import re
from collections.abc import Iterable
from functools import lru_cache

WORD_ENDINGS = "ies|ing|e?d|e?s|e|y"

_BREAK = re.compile(r"""[.!?]["”’')]* (?=["“‘(]?[^\Wa-z_]|[\ufffc<\[])""")
_ABBREVIATION = re.compile(
    r"(?:\b[A-Z]|\b(?:Mr|Mrs|Ms|Dr|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Sgt|Capt|Maj|Brig|Cpl|Pvt|Prof|Rev|Gov|Sen|No|Co|"
    r"Inc|Vol|ca?|vs?|e\.g|i\.e|approx|pp?))\.$"
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_CONTROL_CODES = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f]")


def one_line(text: str) -> str:
    return " ".join(_CONTROL_CODES.sub("", text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    return re.sub(rf"(?<=\w{{3}})(?:{WORD_ENDINGS})$", "", word, flags=re.IGNORECASE)


def sentences(paragraph: str) -> list[str]:
    found, start, depth, counted = [], 0, 0, 0
    for match in _BREAK.finditer(paragraph):
        end = match.end() - 1
        depth += paragraph.count("(", counted, end) - paragraph.count(")", counted, end)
        counted = end
        in_brackets = depth > 0 and end - start < 400
        if not in_brackets and not _ABBREVIATION.search(paragraph, max(0, end - 8), end):
            found.append(paragraph[start:end])
            start, depth = match.end(), 0
    return [*found, paragraph[start:]]


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of the phrases as whole words; with none, it matches nothing."""
    longest_first = sorted(filter(None, phrases), key=lambda phrase: (-len(phrase), phrase))
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)" if longest_first else "(?!)"
